"""Bots for the fencing game. They judge a card by its data, so they can play any deck."""
