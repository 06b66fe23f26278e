"""Load tests of live matches, on this site and on boardgame.io."""
