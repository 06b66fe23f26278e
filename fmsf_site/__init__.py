"""The Django project. run.py imports this module before any dependency is installed."""

import sys
from pathlib import Path

__version__ = "0.1.0"

_ROOT = Path(__file__).resolve().parent.parent

CHECKOUT = _ROOT if (_ROOT / "collections" / "binder").is_dir() else None
"""The project's folder, or None when it was installed as a package."""

# collections/ holds the package `binder`, and must never be a package itself:
# it would hide the standard library's `collections`.
if CHECKOUT:
    sys.path.append(str(CHECKOUT / "collections"))
