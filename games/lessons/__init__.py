"""A guided first game for each game: a real match, in which both seats follow a script."""
