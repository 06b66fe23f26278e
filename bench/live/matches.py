"""`python -m bench.live.matches KIND FRESH UNDER_WAY` deals matches between new users, as JSON."""

import json
import os
import sys

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "fmsf_site.settings"
    django.setup()
    from bench.live.dealer import deal

    kind, fresh, under_way = sys.argv[1:]
    json.dump(deal(kind, fresh=int(fresh), under_way=int(under_way)), sys.stdout)
