"""A match as it stands now, rebuilt from its log."""

import sys
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache
from django.db import transaction
from django.utils import timezone

from binder.base.refusals import Refusal, not_found
from games import queries, uptime
from games.models import Departure, Match, Seat
from games.rules.protocol import AnyEngine, Json

_PLAYING = Match.Status.PLAYING.value  # It is asked for many times in each move.


@dataclass(slots=True)
class Position:
    match: Match
    seats: dict[int, Seat]
    state: Any = field(default=None, repr=False)
    """The engine's state, with every secret in it. None until the match starts."""
    throws: Json | None = None
    """The latest rock, paper, scissors between Presses."""
    sudden_death_id: str | None = None
    rematch_id: str | None = None
    downtime: timedelta = timedelta()
    """How much of the present wait the site has been down."""
    reckoned_at: datetime = field(default_factory=lambda: timezone.now())
    """When `downtime` was right."""

    def draft(self) -> "Position":
        """A copy to make a move on. It shares the seats, and whatever else no move changes."""
        match = Match.__new__(Match)  # copy.copy takes ten times as long.
        match.__dict__ = self.match.__dict__.copy()
        match.clocks = match.clocks.copy()
        return Position(
            match, self.seats, self.state, self.throws, None, None, self.downtime, self.reckoned_at
        )

    @property
    def engine(self) -> AnyEngine:
        return self.match.engine

    @property
    def is_playing(self) -> bool:
        return self.match.status == _PLAYING

    @property
    def can_be_aborted(self) -> bool:
        return not self.match.under_way and self.is_playing and not self.match.is_arranged

    def seat_of(self, user_id: int | None) -> int | None:
        """The seat that this user plays, if any."""
        for number, seat in self.seats.items():
            if seat.user_id == user_id and not seat.bot and seat.user and seat.user.is_active:
                return number
        return None

    def own_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal("not-seated", "You have no seat at this table.", HTTPStatus.FORBIDDEN)
        return seat

    def seat_kept_for(self, user_id: int | None) -> Seat | None:
        """The seat that a bot plays only because this user was idle."""
        idle = [seat for seat in self.seats.values() if seat.departure == Departure.IDLE]
        kept = [seat for seat in idle if seat.user and seat.user.pk == user_id]
        return kept[0] if kept and self.is_playing else None

    def people(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.bot]

    def expected(self) -> list[Seat]:
        """The people who have yet to come to a match that has been dealt for them."""
        absent = [seat for seat in self.seats.values() if not (seat.arrived or seat.bot)]
        return absent if absent and self.is_playing else []

    def waiting_since(self) -> datetime:
        return self.match.created_at if self.expected() else self.match.turn_began_at

    def empty_seats(self) -> list[int]:
        return [number for number in range(self.match.seat_count) if number not in self.seats]

    def awaited(self) -> list[Seat]:
        numbers = self.engine.awaited(self.state) if self.is_playing else ()
        return [self.seats[number] for number in numbers]

    def awaited_bots(self) -> list[Seat]:
        return [seat for seat in self.awaited() if seat.bot]

    def awaited_people(self) -> list[Seat]:
        return [seat for seat in self.awaited() if not seat.bot]

    def begin_turn(self, now: datetime) -> None:
        self.match.turn_began_at = self.reckoned_at = now
        self.downtime = timedelta()

    def window_left(self, now: datetime) -> float:
        """Seconds until the Press window closes, and 0 when none is open."""
        if not self.match.press_window or self.window_closes_at() == self.match.turn_began_at:
            return 0  # Even if the turn began on a machine whose clock is ahead of this one's.
        return max((self.window_closes_at() - now).total_seconds(), 0)

    def window_closes_at(self) -> datetime:
        """The end of the Press window. Where there is none, that is as the turn begins."""
        match = self.match
        if match.press_window and self.is_playing and self.engine.invites_interruption(self.state):
            return match.turn_began_at + timedelta(seconds=match.press_window)
        return match.turn_began_at


def load(match_id: str, *, lock: bool = False) -> Position:
    matches = Match.objects.select_for_update() if lock else Match.objects.all()
    match = matches.filter(pk=match_id).first()
    if match is None:
        raise not_found("There is no such match.")
    seats = match.seats.select_related("user").defer("kit")
    position = Position(match, {seat.number: seat for seat in seats})
    if match.setup:
        match.setup = _with_shared_words(match.setup)
        _, position.state, position.throws = _replay(match)
    if len(match.winners) > 1:
        sequel = Match.objects.filter(settles=match)
        position.sudden_death_id = sequel.values_list("pk", flat=True).first()
    if position.is_playing:
        position.downtime = uptime.downtime_since(position.waiting_since())
    elif match.status == Match.Status.OVER:
        rematches = queries.unfinished_rematches(match)
        position.rematch_id = rematches.values_list("pk", flat=True).first()
    return position


def _with_shared_words(setup: Any) -> Any:
    """Thousands of matches may be held, and each would have its own copy of every card's name."""
    if isinstance(setup, dict):
        return {sys.intern(key): _with_shared_words(value) for key, value in setup.items()}
    if isinstance(setup, list):
        return [sys.intern(v) if isinstance(v, str) else _with_shared_words(v) for v in setup]
    return setup


class _Replayed(NamedTuple):
    seq: int
    state: Any
    throws: Json | None


# The log only grows, so an entry can be behind but never wrong.
_cache: LRUCache[str, _Replayed] = LRUCache(maxsize=10_000)
_cache_lock = Lock()


def _replay(match: Match) -> _Replayed:
    engine = match.engine
    with _cache_lock:
        known = _cache.get(match.pk)
    if known and known.seq == match.seq:
        return known
    if known is None or known.seq > match.seq:
        known = _Replayed(0, engine.start(match.setup), None)

    _, state, throws = known
    for move in match.moves.filter(seq__gte=known.seq, seq__lt=match.seq):
        state = engine.apply(state, engine.read_move(move.record))
        if move.throws:
            throws = {"seq": move.seq, "rounds": move.throws}
    replayed = _Replayed(match.seq, state, throws)
    # Not sooner: moves that are rolled back must not be remembered.
    transaction.on_commit(partial(_remember, match.pk, replayed))
    return replayed


def remember(position: Position) -> None:
    """Only one that has been committed."""
    match = position.match
    _remember(match.id, _Replayed(match.seq, position.state, position.throws))


def _remember(match_id: str, replayed: _Replayed) -> None:
    with _cache_lock:
        _cache[match_id] = replayed
