"""The organizer's pages of entrants."""
