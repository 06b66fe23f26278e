"""Live matches on this site and on boardgame.io."""

from bench.live.comparing import measure as measure
