"""The leaderboards' pages and API. `tournaments.services.ratings` computes the ratings."""
