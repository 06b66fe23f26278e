"""`python -m bench.big_event_setup N` enters N new users in a Swiss, and prints who is signed in.

All of its settings are the defaults, so it is online and rated, and runs itself once it is started.
"""

import json
import os
import sys
from datetime import timedelta

import django
from django.db import transaction
from django.utils import timezone

SLUG = "open"


@transaction.atomic
def fill(count: int) -> list[str]:
    """Return the session keys of the organizer, and then of the players."""
    from django.conf import settings
    from django.test import Client

    from fmsf_site.accounts.models import User
    from tournaments.models.entrants import Entrant
    from tournaments.models.tournaments import Tournament

    def sign_in(user: User) -> str:
        (client := Client()).force_login(user)
        return client.cookies[settings.SESSION_COOKIE_NAME].value

    cup = Tournament.objects.create(
        name="The Open", slug=SLUG, system="swiss", starts_at=timezone.now() + timedelta(hours=1)
    )
    names = [f"player{number}" for number in range(count)]
    players = User.objects.bulk_create(User(username=name, name_key=name) for name in names)
    Entrant.objects.bulk_create(Entrant(tournament=cup, user=user) for user in players)
    organizer = User.objects.create_user("olive", is_staff=True, is_superuser=True)
    return [sign_in(user) for user in [organizer, *players]]


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "fmsf_site.settings"
    django.setup()
    json.dump(fill(int(sys.argv[1])), sys.stdout)
