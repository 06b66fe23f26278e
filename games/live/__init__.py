"""The WebSocket side of a match: consumers, the rooms that they share, and the relay."""
