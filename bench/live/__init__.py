"""Live matches on this site and on boardgame.io."""
