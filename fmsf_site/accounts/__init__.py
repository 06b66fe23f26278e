"""Accounts: signing up and in, ways back from a forgotten password, the owner, API tokens."""
