"""`python -m bench.live.matches N` deals N matches between new users, and prints them as JSON."""

import json
import os
import secrets
import sys
from random import Random

import django
from django.db import transaction
from django.utils import timezone


@transaction.atomic
def deal(count: int) -> list[dict[str, object]]:
    from fmsf_site.accounts.models import ApiToken, User, digest
    from games.matches.services.start import start_match
    from games.models import Match, Seat

    keys = [secrets.token_hex(12) for _ in range(2 * count)]
    users = User.objects.bulk_create(User(username=key, name_key=key) for key in keys)
    ApiToken.objects.bulk_create(
        ApiToken(user=user, digest=digest(user.username), last_used_at=timezone.now())
        for user in users
    )
    # Copies with their own shuffles, since starting thousands one by one takes minutes.
    players = [Seat(user=user) for user in users[:2]]
    first = start_match(players=players, game="fmsf", press_window=0, casual=False)
    like = {field.attname: getattr(first, field.attname) for field in Match._meta.concrete_fields}
    del like["id"], like["setup"]
    table = {"seats": 2, "first": first.setup["first"], "sudden_death": False, "rng": Random()}
    copies = Match.objects.bulk_create(
        Match(**like, setup=first.engine.shuffle(**table)) for _ in range(count - 1)
    )
    Seat.objects.bulk_create(
        Seat(match=copies[n // 2], number=n % 2, user=user) for n, user in enumerate(users[2:])
    )
    return [{"id": m.pk, "keys": keys[2 * n : 2 * n + 2]} for n, m in enumerate([first, *copies])]


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "fmsf_site.settings"
    django.setup()
    json.dump(deal(int(sys.argv[1])), sys.stdout)
