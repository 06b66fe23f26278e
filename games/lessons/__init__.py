"""Lessons: real matches in which both seats follow a script, kept to by `matches.coach`."""
