"""Matches that are over, being played and waiting for players, and decks."""

from datetime import timedelta
from random import Random

from django.conf import settings
from django.utils import timezone

from fmsf_site.accounts.models import User
from games.fencing.models import Deck
from games.matches.services import tables
from games.matches.services.endings import award
from games.models import Match, Seat
from games.profiles.totals import update_totals

FOR_THE_WHOLE_RUN = timedelta(hours=1)
"""Added to the times by which the lobby tells that a table is alive."""


def fill(viewer: User, fans: list[User]) -> dict[str, object]:
    rng, size = Random(2), len(fans)
    rivals = fans[: size // 5]
    _finished([[viewer, rng.choice(rivals)] for _ in range(2 * size)], rng)
    _finished([rng.sample(fans, 2) for _ in range(size)], rng)

    played, running = (tables.open_table(user_id=viewer.pk, bots=1) for _ in range(2))
    award(match_id=played.pk, seat=0)
    ahead = timezone.now() + FOR_THE_WHOLE_RUN
    alive = {"setup": Match.objects.get(pk=running.pk).setup}
    alive |= {"turn_began_at": ahead, "attended_at": ahead, "due_at": ahead}
    _seat([rng.sample(fans, 2) for _ in range(size // 2)], status="playing", **alive)
    _seat([[fan] for fan in fans[::20]], attended_at=ahead)

    update_totals(viewer.pk)  # As the hourly task would have.

    owners = [*fans[::2], *[viewer] * min(size // 100 + 1, settings.FMSF_DECKS_PER_USER)]
    decks = Deck.objects.bulk_create(
        Deck(owner=owner, name="Draft", counts={"lunge": 3, "foil": 1}) for owner in owners
    )
    return {"match": played.pk, "running": running.pk, "deck": decks[-1].pk}


def _finished(tables: list[list[User]], rng: Random) -> None:
    now, matches = timezone.now(), []
    for number in range(len(tables)):
        at, winner = now - timedelta(hours=len(tables) - number), rng.randrange(2)
        matches.append(
            Match(
                game="fencing" if number % 4 == 3 else "fmsf",
                seat_count=2,
                status=Match.Status.OVER,
                rated=number % 2 == 0,
                private=number % 10 == 9,
                created_at=at,
                turn_began_at=at,
                attended_at=at,
                ended_at=at,
                ending="points",
                winners=[winner],
                scores=[3, 5] if winner else [5, 3],
            )
        )
    _save(matches, tables)


def _seat(tables: list[list[User]], **facts: object) -> None:
    _save([Match(game="fmsf", seat_count=2, **facts) for _ in tables], tables)


def _save(matches: list[Match], tables: list[list[User]]) -> None:
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(
        Seat(match=match, number=number, user=user)
        for match, users in zip(matches, tables, strict=True)
        for number, user in enumerate(users)
    )
