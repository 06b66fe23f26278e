"""Start a match: shuffle, offer Characters and decide who leads."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from binder.models.cards import Character
from binder.models.collections import Copy
from binder.presenters.events import last_visits
from games.matches.positions import Position
from games.matches.services.transaction import rng, save
from games.models import CharacterPool, Match, Seat
from games.rules import rock_paper_scissors
from games.rules.protocol import Json


def create_match(**table: Any) -> Match:
    match = Match(created_at=timezone.now(), **table)
    if not match.engine.has_interruptions:
        match.press_window = 0
    match.save(force_insert=True)
    return match


@transaction.atomic
def start_match(*, players: Sequence[Seat], stacked: Json | None = None, **table: Any) -> Match:
    """Create and deal a match. `players` are seats to copy, with their decks."""
    match = create_match(seat_count=len(players), **table)
    seats = {
        number: match.seats.create(
            number=number,
            user_id=player.user_id,
            bot=player.bot,
            arrived=player.arrived,
            departure=player.departure,
            deck=player.deck,
            kit=player.kit,
        )
        for number, player in enumerate(players)
    }
    deal(Position(match, seats), stacked)
    return match


def deal(position: Position, stacked: Json | None = None) -> None:
    """Start play at a full table. A lesson gives a `stacked` set-up in place of a shuffle."""
    match, engine = position.match, position.engine
    lead = None if engine.decides_first or stacked else _first_lead(position)
    match.setup = stacked or engine.shuffle(
        seats=match.seat_count,
        first=lead["seat"] if lead else 0,
        sudden_death=match.settles_id is not None,
        rng=rng,
        kits=[seat.kit for seat in match.seats.all()] if engine.has_kits else (),
    )
    if match.has_characters:
        match.setup["characters"] = _character_setup(position)
    position.state = engine.start(match.setup)
    match.first_lead = lead or {"seat": engine.awaited(position.state)[0], "by": "rules"}
    match.status = Match.Status.PLAYING
    match.clocks = [match.clock] * match.seat_count if match.clock else []
    position.begin_turn(timezone.now())
    save(position, "setup", "first_lead")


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
