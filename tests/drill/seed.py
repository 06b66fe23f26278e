"""Fills the drill's database, in a process of its own, and prints the tokens and codes."""

import json
import os
from datetime import timedelta

import django

from tests.drill import scenario


def seed():
    from django.core.management import call_command
    from django.utils import timezone

    from binder.models.cards import Character
    from binder.models.events import Event
    from binder.services.batches import mint_batch
    from fmsf_site.accounts.models import User
    from fmsf_site.accounts.services.tokens import issue_token
    from tournaments.models.tournaments import Tournament

    call_command("migrate", verbosity=0)
    users = {name: User.objects.create_user(name) for name in scenario.EVERYBODY}
    event = Event.objects.create(name="Drill", slug="drill")

    codes = {}
    for slug, uses in scenario.USES.items():
        card = Character.objects.create(name=slug, slug=slug)
        batch = mint_batch(event=event, characters=[card], count=scenario.CODES_EACH, uses=uses)
        codes[slug] = list(batch.codes.values_list("text", flat=True))

    prize = Character.objects.create(name=scenario.PRIZE, slug=scenario.PRIZE)
    tomorrow = timezone.now() + timedelta(days=1)
    for number in range(scenario.CUPS):
        cup = Tournament.objects.create(
            name=f"Cup {number}",
            slug=f"cup-{number}",
            starts_at=tomorrow,
            press_window=scenario.WINDOW,
        )
        cup.prizes.create(card=prize)
        for name in scenario.ENTRANTS:
            cup.entrants.create(user=users[name])

    tokens = {name: issue_token(user=user) for name, user in users.items()}
    return {"tokens": tokens, "codes": codes}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "fmsf_site.settings"
    django.setup()
    print(json.dumps(seed()))
