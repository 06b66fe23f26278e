"""A player's ways into a tournament: registering, checking in, and claiming a walk-up's entry."""
