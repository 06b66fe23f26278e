"""Accounts: signing up and in, guests, ways back in, reported names, the owner, API tokens."""
