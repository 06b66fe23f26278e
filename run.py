#!/usr/bin/env python3
"""Install what the site needs into .venv, then serve it, test it, or run a management command.

python run.py [--host H] [--port P] [--lan]
python run.py test [--all] [PYTEST OPTIONS]
python run.py COMMAND ...
"""

import sys

# Every Python can read this file as far as here, so an old one gets a plain answer.
if sys.version_info[:2] < (3, 11):
    sys.exit(
        "This site needs Python 3.11 or newer, and this is %d.%d. See python.org/downloads."
        % sys.version_info[:2]
    )

if __name__ == "__main__":
    from fmsf_site.bootstrap import main

    main(sys.argv[1:])
