"""Storing the steps of many matches in one commit."""
