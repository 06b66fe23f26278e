"""Players' profiles: their totals, opponents and match history."""
