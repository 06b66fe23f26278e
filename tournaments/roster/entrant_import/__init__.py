"""Import a list of entrants from a spreadsheet or pasted text. Start at `reader.read_entrants`."""
