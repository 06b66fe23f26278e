"""Data that the site brings along. Every name in it is fictional."""
