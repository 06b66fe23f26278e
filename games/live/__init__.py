"""Sockets, and what keeps them up to date."""
