"""The only code that writes a match: `commit`, and its SQL for each database."""
