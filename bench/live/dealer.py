"""Fill a benchmark's database with matches of one kind.

With Press windows a whole match takes minutes. So matches can begin at a random point of their
game, as on a busy site, and a short run then has openings and endings in their true proportion.
"""

import secrets
from collections.abc import Iterator
from datetime import timedelta
from random import Random
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from fmsf_site.accounts.models import ApiToken, User, digest
from fmsf_site.core.bulk_insert import insert_rows, to_row
from games.matches.forms import BotDuelForm, TableForm
from games.matches.services import tables
from games.models import Match, Move, Seat
from games.rules.protocol import Json
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services import advance

FORM_CHANGES: dict[str, Json] = {
    "bare": {"press_window": "0.0"},
    "default": {},
    "rated": {"rated": True},
    "characters": {"characters": tables.USUAL_POOL},
    "bot": {},
}
"""What the host changes in the site's own form."""
SWISS_PLAYERS = 256
SHUFFLES = 100
PREFERENCE = ["pick", "use", "discard", "strike", "block", "press", "grapple", "yield", "decline"]
"""As the load generator plays."""


class Start(NamedTuple):
    setup: Json
    log: list[Json]
    """Rows of `Move`."""


@transaction.atomic
def deal(kind: str, *, fresh: int, under_way: int) -> list[Json]:
    """Return each match's id and its players' tokens. Those under way come first."""
    _close_earlier_matches()
    count, rng = fresh + under_way, Random()
    users = _users(count if kind == "bot" else 2 * count)
    matches = list(_swiss_matches(users)) if kind == "tournament" else _copies(kind, users, count)
    rng.shuffle(matches)
    games = [list(_starts(matches[0], rng, has_bot=kind == "bot")) for _ in range(SHUFFLES)]
    starts = rng.choices([start for game in games for start in game], k=under_way)
    _store(matches, starts + [game[0] for game in rng.choices(games, k=fresh)])

    keys: dict[str, list[str]] = {match.pk: [] for match in matches}
    seats = Seat.objects.filter(match__status=Match.Status.PLAYING, bot="")
    for match_id, key in seats.values_list("match", "user__username"):
        keys[match_id].append(key)
    return [{"id": match_id, "keys": its_keys} for match_id, its_keys in keys.items()]


def _close_earlier_matches() -> None:
    """Keep an earlier load's deadlines and tournaments out of this one's cost."""
    Match.objects.filter(status=Match.Status.PLAYING).update(
        status=Match.Status.CLOSED, due_at=None
    )
    Tournament.objects.update(status=Tournament.Status.CALLED_OFF, paused=True)


def _users(count: int) -> list[User]:
    """Create users whose names are their tokens."""
    keys = [secrets.token_hex(12) for _ in range(count)]
    users = User.objects.bulk_create(User(username=key, name_key=key) for key in keys)
    ApiToken.objects.bulk_create(
        ApiToken(user=user, digest=digest(user.username), last_used_at=timezone.now())
        for user in users
    )
    return users


def _copies(kind: str, users: list[User], count: int) -> list[Match]:
    """Open one table through the form, and return it with copies, which `_store` inserts."""
    form_class = BotDuelForm if kind == "bot" else TableForm
    untouched = {field.name: field.initial for field in form_class() if field.initial is not None}
    form = form_class(untouched | FORM_CHANGES[kind])
    assert form.is_valid(), form.errors
    players = iter(users)
    first = tables.open_table(
        user_id=next(players).pk, bots=int(kind == "bot"), **form.cleaned_data
    )
    if kind != "bot":
        tables.join(match_id=first.pk, user_id=next(players).pk)
    first.refresh_from_db()

    like = {field.attname: getattr(first, field.attname) for field in Match._meta.concrete_fields}
    del like["id"]
    copies = [Match(**like) for _ in range(count - 1)]
    seats = list(first.seats.all())
    Seat.objects.bulk_create(
        Seat(match=match, number=seat.number, bot=seat.bot, user=seat.user and next(players))
        for match in copies
        for seat in seats
    )
    return [first, *copies]


def _swiss_matches(users: list[User]) -> Iterator[Match]:
    """Start as many Swiss tournaments as these users fill, and bring everybody to their table."""
    for first in range(0, len(users), SWISS_PLAYERS):
        slug = secrets.token_hex(6)
        swiss = Tournament.objects.create(
            name=slug, slug=slug, system=Tournament.System.SWISS, starts_at=timezone.now()
        )
        Entrant.objects.bulk_create(
            Entrant(tournament=swiss, user=user) for user in users[first : first + SWISS_PLAYERS]
        )
        advance.start_now(tournament_id=swiss.pk)
        matches = Match.objects.filter(pk__in=swiss.tables.values("match"))
        Seat.objects.filter(match__in=matches).update(arrived=True)
        yield from matches


def _starts(like: Match, rng: Random, *, has_bot: bool) -> Iterator[Start]:
    """Play a game on a new shuffle, and yield each point at which it awaits a person."""
    engine, log = like.engine, list[Json]()
    setup = like.setup | engine.shuffle(seats=2, first=0, sudden_death=False, rng=rng)
    state = engine.start(setup)
    while not engine.result(state):
        move: Any = engine.chance_move(state, rng)
        if move is None:
            seat = engine.awaited(state)[0]
            if seat == 0 or not has_bot:
                yield Start(setup, list(log))
            moves = list(engine.legal_moves(state, seat))
            rng.shuffle(moves)
            move = min(moves, key=lambda legal: PREFERENCE.index(legal.record()["do"]))
        state = engine.apply(state, move)
        log.append(to_row(Move(seq=len(log), record=move.record())))


def _store(matches: list[Match], starts: list[Start]) -> None:
    """Store each match as it stands at its start, with the moves that lead there."""
    due_at = timezone.now() + timedelta(seconds=settings.FMSF_IDLE_LIMIT)
    moves = []
    for match, (setup, log) in zip(matches, starts, strict=True):
        match.setup, match.seq, match.under_way, match.due_at = setup, len(log), bool(log), due_at
        moves += [row | {"match_id": match.pk} for row in log]
    insert_rows(Match, list(map(to_row, matches)), replace_on=["id"])
    insert_rows(Move, moves)
