"""Tournaments, their results, and the ratings that follow from them."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from binder.models.cards import Character
from fmsf_site.accounts.models import User
from tournaments.models.entrants import Entrant
from tournaments.models.leaderboards import Season
from tournaments.models.prizes import Prize, PrizeCard
from tournaments.models.tables import Side, Table
from tournaments.models.tournaments import Tournament
from tournaments.services import advance, results
from tournaments.services.ratings import rating_updates
from tournaments.services.transaction import edit_tournament

PAST_FIELD = 8
ROUNDS_PLAYED = 2


def fill(viewer: User, fans: list[User]) -> dict[str, object]:
    rng, size = Random(3), len(fans)
    for number in range(size // 10):
        _past(number, [viewer, *rng.sample(fans, PAST_FIELD - 1)])
    for number in range(size // 100 + 1):
        _coming(f"coming-{number}", rng.sample(fans, PAST_FIELD))
    field = [viewer, *fans[: max(size // 32 * 2, 8) - 1]]
    _coming("next", field)
    _begun("bracket", field[1:], system="single")
    swiss = _begun("swiss", field, system="swiss", planned_rounds=ROUNDS_PLAYED + 1)

    card = Character.objects.get(slug="knight-0")
    PrizeCard.objects.create(card=card)
    Prize.objects.create(tournament=swiss, card=card)
    today = timezone.localdate()
    Season.objects.create(
        name="Lately", slug="lately", first_day=today - timedelta(days=90), last_day=today
    )
    rating_updates.mark_stale(game="fmsf")
    rating_updates.refresh(game="fmsf")
    mine = swiss.tables.filter(sides__entrant__user=viewer).order_by("round")
    return {
        "entrant": swiss.entrants.get(user=viewer).pk,
        "swiss": swiss.pk,
        "decided_table": mine[0].pk,
        "table": mine[ROUNDS_PLAYED].pk,
    }


def enter_a_result() -> None:
    table = Table.objects.filter(tournament__slug="swiss", ending="").latest("station")
    results.enter(tournament_id=table.tournament_id, table_id=table.pk, winners=table.seats[:1])


def _past(number: int, users: list[User]) -> None:
    """Create a finished tournament, without the record that no visited page reads."""
    at = timezone.now() - timedelta(days=number + 1)
    cup = Tournament.objects.create(
        name=f"Cup {number}", slug=f"past-{number}", starts_at=at, status="finished", online=False
    )
    entrants = Entrant.objects.bulk_create(
        Entrant(tournament=cup, user=user, seed=seed, place=seed)
        for seed, user in enumerate(users, start=1)
    )
    tables = Table.objects.bulk_create(
        Table(tournament=cup, round=1, number=n, ending="played", finished_at=at)
        for n in range(1, len(users))
    )
    Side.objects.bulk_create(
        Side(table=table, seat=seat, entrant=entrants[table.number - 1 + seat], won=seat == 0)
        for table in tables
        for seat in range(2)
    )


def _coming(slug: str, users: list[User], **settings: object) -> Tournament:
    at = timezone.now() + timedelta(days=7)
    cup = Tournament.objects.create(name=slug, slug=slug, starts_at=at, online=False, **settings)
    Entrant.objects.bulk_create(Entrant(tournament=cup, user=user) for user in users)
    return cup


def _begun(slug: str, users: list[User], **settings: object) -> Tournament:
    cup = _coming(slug, users, **settings)
    advance.start_now(tournament_id=cup.pk)
    for _ in range(ROUNDS_PLAYED):
        with edit_tournament(cup.pk) as desk:
            for table in cup.tables.filter(ending="").prefetch_related("sides"):
                results.record_result(desk, table, winners=[table.sides.all()[0].entrant_id])
    return cup
