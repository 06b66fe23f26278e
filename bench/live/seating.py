"""`python -m bench.live.seating N` deals N matches between new users, and prints them as JSON."""

import json
import os
import secrets
import sys

import django
from django.db import transaction


@transaction.atomic
def deal(count: int) -> list[dict[str, object]]:
    from fmsf_site.accounts.models import User
    from fmsf_site.accounts.tokens import issue_token
    from games.models import Seat
    from games.services.starting import start_match

    seated: list[dict[str, object]] = []
    for _ in range(count):
        users = [User.objects.create_user(f"fan-{secrets.token_hex(6)}") for _ in range(2)]
        players = [Seat(user=user) for user in users]
        match = start_match(players=players, game="fmsf", press_window=0, casual=False)
        seated.append({"id": match.pk, "keys": [issue_token(user=user) for user in users]})
    return seated


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "fmsf_site.settings"
    django.setup()
    json.dump(deal(int(sys.argv[1])), sys.stdout)
