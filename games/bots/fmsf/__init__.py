"""Bots for Five Minute Sword Fight."""
