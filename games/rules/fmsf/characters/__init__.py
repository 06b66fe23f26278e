"""The advanced game: Character Cards, laid over the basic game."""
