"""The games' rules, as a library with no web, clock, database or global randomness in it."""
