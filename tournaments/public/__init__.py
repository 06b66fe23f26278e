"""What players and onlookers see of a tournament: on a screen, on paper and through the API."""
