"""Playing a match at a table, from sitting down to the rematch."""
