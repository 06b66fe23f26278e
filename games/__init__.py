"""The card games: their rules and bots (pure Python), and playing them on the site."""

import sys
from importlib.util import find_spec
from pathlib import Path

# The rules read abilities with `binder`, and have to work in a checkout without the site.
if find_spec("binder") is None:
    sys.path.append(str(Path(__file__).resolve().parent.parent / "collections"))
