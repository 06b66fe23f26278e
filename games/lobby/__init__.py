"""Finding a match: the lists of tables, opening one, and quick pairing."""
