#!/usr/bin/env python3
"""Django's command line. `python run.py COMMAND` does the same, and installs what it needs."""

import sys

from fmsf_site.cli import manage

if __name__ == "__main__":
    manage(sys.argv)
