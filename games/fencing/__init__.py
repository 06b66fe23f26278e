"""The fencing game away from the table: the card gallery, custom cards and the deck builder."""
