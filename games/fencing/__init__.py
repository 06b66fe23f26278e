"""The fencing game away from the table: its gallery, the owner's cards, and decks."""
