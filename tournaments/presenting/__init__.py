"""A tournament as its pages show it. Each part reads from one `Scene`."""

from tournaments.presenting.boxes import Box, Line, Round
from tournaments.presenting.brackets import drawn_bracket
from tournaments.presenting.freshness import fingerprint

__all__ = ["Box", "Line", "Round", "drawn_bracket", "fingerprint"]
