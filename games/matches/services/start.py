"""Make a new match: shuffle, offer Characters, decide who leads, and insert its rows."""

from collections.abc import Sequence
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.utils import timezone

from binder.models.cards import Character
from binder.models.collections import Copy
from binder.presenters.events import last_visits
from fmsf_site.core.bulk_insert import insert_rows, to_row
from games.matches.decisions.timers import schedule
from games.matches.positions import Position
from games.matches.seating import Seating
from games.models import CharacterPool, Match, Seat
from games.rules import rock_paper_scissors
from games.rules.protocol import Json

rng = SystemRandom()

_COPIED_SEAT_FIELDS = ["user_id", "bot", "arrived", "departure", "deck", "kit"]


def new_table(**table: Any) -> Position:
    """Return an empty table, which is not yet stored."""
    match = Match(created_at=timezone.now(), version=1, **table)
    if not match.engine.has_interruptions:
        match.press_window = 0
    return Position(match, Seating())


def new_match(*, players: Sequence[Seat], stacked: Json | None = None, **table: Any) -> Position:
    """Return a dealt match, which is not yet stored. `players` are seats to copy, with decks."""
    position = new_table(seat_count=len(players), **table)
    for number, player in enumerate(players):
        copied = {name: getattr(player, name) for name in _COPIED_SEAT_FIELDS}
        position.put_seat(Seat(match=position.match, number=number, **copied))
    deal(position, stacked)
    return position


@transaction.atomic
def insert_match(position: Position) -> None:
    """Store a new table or match, with its seats."""
    schedule(position)
    Match.objects.bulk_create([position.match])
    Seat.objects.bulk_create(position.seats.values())


class MatchRows:
    """New matches, converted ahead of time so that `insert` holds the write lock only briefly."""

    def __init__(self, positions: Sequence[Position]) -> None:
        for position in positions:
            schedule(position)
        self.ids = [position.match.pk for position in positions]
        self._matches = [to_row(position.match) for position in positions]
        self._seats = [to_row(seat) for position in positions for seat in position.seats.values()]

    def insert(self) -> None:
        """Store them, in the caller's transaction."""
        insert_rows(Match, self._matches)
        insert_rows(Seat, self._seats)


def start_match(*, players: Sequence[Seat], stacked: Json | None = None, **table: Any) -> Match:
    position = new_match(players=players, stacked=stacked, **table)
    insert_match(position)
    return position.match


def start_sudden_death(tied: Position) -> Match:
    match = tied.match
    return start_match(
        players=[tied.seats[seat] for seat in match.winners],
        settles_id=match.pk,
        rated=match.rated,
        occasion=match.occasion,
        occasion_path=match.occasion_path,
        **match.inherited_settings(),
    )


def deal(position: Position, stacked: Json | None = None) -> None:
    """Start play at a full table. A lesson gives a `stacked` set-up in place of a shuffle."""
    match, engine = position.match, position.engine
    lead = None if engine.decides_first or stacked else _first_lead(position)
    match.setup = stacked or engine.shuffle(
        seats=match.seat_count,
        first=lead["seat"] if lead else 0,
        sudden_death=match.settles_id is not None,
        rng=rng,
        kits=[seat.kit for seat in position.seats.values()] if engine.has_kits else (),
    )
    if match.has_characters:
        match.setup["characters"] = _character_setup(position)
    position.state = engine.start(match.setup)
    match.first_lead = lead or {"seat": engine.awaited(position.state)[0], "by": "rules"}
    match.status = Match.Status.PLAYING
    match.clocks = [match.clock] * match.seat_count if match.clock else []
    position.begin_turn(timezone.now())


def _first_lead(position: Position) -> Json:
    """Choose who leads: by lot, or in casual play by the latest visit to a faire, then a show."""
    if not position.match.casual:
        return {"seat": rng.choice(list(position.seats)), "by": "lots"}

    visits = last_visits(seat.user_id for seat in position.seats.values() if seat.user_id)
    claims = {number: visits[seat.user_id] for number, seat in position.seats.items()}
    for kind in ("faire", "show"):
        latest = max(getattr(claim, kind) for claim in claims.values())
        claims = {seat: claim for seat, claim in claims.items() if getattr(claim, kind) == latest}
        if len(claims) == 1:
            return {"seat": next(iter(claims)), "by": kind}
    contest = rock_paper_scissors.play(claims, rng)
    return {"seat": contest.winner, "by": "throws"}


def _character_setup(position: Position) -> Json:
    """Copy each seat's Characters, so that editing or trading a card changes no match or replay."""
    match = position.match
    starters = list(Character.objects.filter(is_starter=True))
    brought = [_characters_of(match, position.seats[n], starters) for n in range(match.seat_count)]
    return {
        "pool": str(match.characters),
        "cards": {c.slug: c.face() | {"ability": c.ability} for cards in brought for c in cards},
        "offers": [[character.slug for character in cards] for cards in brought],
    }


def _characters_of(match: Match, seat: Seat, starters: list[Character]) -> list[Character]:
    # A bot has no binder, and one seat without Characters would cost everybody theirs.
    if seat.bot or match.characters == CharacterPool.STARTER:
        return starters
    copies = Copy.objects.all() if match.casual else Copy.objects.won()
    owned = Character.objects.filter(
        kind__in=Character.PLAYABLE,
        pk__in=copies.filter(owner_id=seat.user_id).values("character"),
    )
    borrowed = starters if match.characters == CharacterPool.ALL else []
    return list(dict.fromkeys([*owned, *borrowed]))
