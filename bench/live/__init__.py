"""Live matches on this site and on boardgame.io."""

from bench.live.comparison import measure
