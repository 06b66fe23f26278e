"""Load a match's present position: its row, its seats and its engine's state."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from http import HTTPStatus
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils import timezone

from fmsf_site.core.errors import Refusal, not_found
from games.matches import queries, reachability, state_cache
from games.matches.seating import Seating
from games.models import Departure, Match, Seat
from games.rules.protocol import AnyEngine, Json, Move

_PLAYING = Match.Status.PLAYING.value  # Looked up once, since each move needs it many times.
_NO_SILENCES: Mapping[int, reachability.Silence] = {}
_SEAT_VIEW_FIELDS = [
    *("match", "number", "bot", "arrived", "departure"),
    *("user__username", "user__is_active"),
]


class Deadline(NamedTuple):
    """When a seat runs out of time, and what kind of departure that would be."""

    at: datetime
    seat: int
    departure: Departure


@dataclass(slots=True)
class Position:
    """A match as it stands now. A change edits a draft of one, and presenters show one."""

    match: Match
    seats: Seating
    state: Any = field(default=None, repr=False)
    """The engine's state, with every secret in it. None until the match starts."""
    throws: Json | None = None
    """The latest rock, paper, scissors between Presses."""
    moved: frozenset[int] = frozenset()
    """The seats that have made a move."""
    sudden_death_id: str | None = None
    rematch_id: str | None = None
    silences: Mapping[int, reachability.Silence] = field(default_factory=lambda: _NO_SILENCES)
    """By seat: the part of the present wait that is excused as a possible outage, if any."""
    silences_as_of: datetime = field(default_factory=lambda: timezone.now())
    heard_at: Mapping[int | None, datetime] | None = None
    """When the site last heard each user, or None for several. Read only if something is due."""
    deadlines: list[Deadline] | None = None
    """What `clocks.deadlines` returns, once a change has finished editing this position."""

    def draft(self) -> "Position":
        """Return a copy to change. It shares lists and seats: replace those, never edit them."""
        match = Match.__new__(Match)  # copy.copy takes ten times as long.
        match.__dict__ = self.match.__dict__.copy()
        return Position(match, *_drafted_fields(self))

    def edit_seat(self, number: int, **fields: object) -> None:
        seat = copy(self.seats[number])
        for name, value in fields.items():
            setattr(seat, name, value)
        self.put_seat(seat)

    def put_seat(self, seat: Seat) -> None:
        self.seats = Seating([*self.seats.values(), seat])

    def apply(self, move: Move) -> Json:
        """Play a move in memory and return its record. The caller runs the clocks."""
        self.state = self.engine.apply(self.state, move)
        self.moved = state_cache.with_mover(self.moved, move.seat)
        self.match.seq += 1
        return move.record()

    @property
    def engine(self) -> AnyEngine:
        return self.match.engine

    @property
    def is_playing(self) -> bool:
        return self.match.status == _PLAYING

    def may_abort(self, seat: int) -> bool:
        """Return whether this seat can still call the match off: only before its first move."""
        return seat not in self.moved and self.is_playing and not self.match.is_arranged

    def seat_of(self, user_id: int | None) -> int | None:
        """Return the number of the seat that this user plays, if any."""
        return self.seats.number_of(user_id)

    def own_seat(self, user_id: int) -> int:
        """Return the number of this user's seat, or refuse."""
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal("not-seated", "You have no seat at this table.", HTTPStatus.FORBIDDEN)
        return seat

    def taken_by(self, user_id: int | None) -> Seat | None:
        """Return the seat that this user took, even if a bot has taken it over."""
        return next((s for s in self.seats.values() if user_id and s.user_id == user_id), None)

    def seat_kept_for(self, user_id: int | None) -> Seat | None:
        """Return the seat that this user lost to a bot by idling, and may take back."""
        seat = self.taken_by(user_id)
        return seat if seat and seat.departure == Departure.IDLE and self.is_playing else None

    def armed_press(self, seat: int | None) -> Json | None:
        for held in self.match.held:
            if "armed_at" in held and held["move"]["seat"] == seat:
                move: Json = held["move"]
                return move
        return None

    def people(self) -> list[Seat]:
        """Return the seats that no bot plays."""
        return self.seats.people

    def absent_people(self) -> list[Seat]:
        """Return the people who have yet to arrive at a match that began in their absence."""
        return self.seats.absent if self.seats.absent and self.is_playing else []

    def absent_seat_of(self, user_id: int | None) -> Seat | None:
        """Return this user's seat, if they have yet to arrive at it."""
        return next((s for s in self.absent_people() if s.number == self.seat_of(user_id)), None)

    def waiting_since(self) -> datetime:
        return self.match.created_at if self.absent_people() else self.match.turn_began_at

    def empty_seats(self) -> list[int]:
        return [number for number in range(self.match.seat_count) if number not in self.seats]

    def awaited(self) -> list[Seat]:
        """Return the seats whose move it is."""
        numbers = self.engine.awaited(self.state) if self.is_playing else ()
        return [self.seats[number] for number in numbers]

    def awaited_bots(self) -> list[Seat]:
        has_bots = len(self.seats.people) < self.match.seat_count
        return [seat for seat in self.awaited() if seat.bot] if has_bots else []

    def awaited_people(self) -> list[Seat]:
        numbers = self.engine.awaited(self.state) if self.is_playing else ()
        return [seat for seat in self.seats.people if seat.number in numbers]

    def timed_people(self) -> list[Seat]:
        """Return the people whom the table is waiting for, to arrive or to move."""
        return self.absent_people() or self.awaited_people()

    def excused_time(self, seat: int) -> timedelta:
        """Return how much of the present wait does not count against this seat."""
        return self.silences[seat].length if seat in self.silences else timedelta()

    def paused(self) -> list[int]:
        """Return the seats whose time stands still because the site hears from nobody else."""
        if not self.silences:
            return []
        silent = {number for number, silence in self.silences.items() if silence.goes_on}
        return [seat.number for seat in self.timed_people() if seat.number in silent]

    def ignored_user(self, seat: int) -> int | None:
        """Return the user whose own traffic is not enough to keep this seat's time running.

        Somebody who is alone with bots has no opponent to be heard, so their own is enough.
        """
        return self.seats[seat].user_id if len(self.people()) > 1 else None

    def has_heard_others(self, seat: int, *, since: datetime) -> bool:
        """Return whether the site has heard, since then, from somebody who counts for this seat.

        A silence is known only some seconds after it begins, so calling time waits for this.
        """
        ignored, heard = self.ignored_user(seat), (self.heard_at or {}).items()
        return any(at >= since and (user is None or user != ignored) for user, at in heard)

    def begin_turn(self, now: datetime) -> None:
        self.match.turn_began_at = self.silences_as_of = now
        self.silences = _NO_SILENCES

    def window_left(self, now: datetime) -> float:
        """Return the seconds until the Press window closes, or 0 if none is open."""
        if (closes_at := self.window_closes_at()) == self.match.turn_began_at:
            return 0  # Even if the turn began on a machine whose clock is ahead of this one's.
        left = (closes_at - now).total_seconds()
        return min(max(left, 0), self.match.press_window)

    def window_closes_at(self) -> datetime:
        """Return the end of the Press window, or the start of the turn if it has no window."""
        match = self.match
        if match.press_window and self.is_playing and self.engine.invites_interruption(self.state):
            return match.turn_began_at + timedelta(seconds=match.press_window)
        return match.turn_began_at


_drafted_fields = attrgetter(*Position.__match_args__[1:-1])


def load_seats(match_id: str) -> Position:
    """Load only a match and its seats, for a page that shows nothing of the game."""
    match = Match.objects.filter(pk=match_id).first()
    if match is None:
        raise not_found("There is no such match.")
    seats = match.seats.select_related("user")
    if match.status != Match.Status.OPEN:  # Dealing needs the decks, and their seats may go.
        seats = seats.defer("kit")
    return Position(match, Seating(seats))


def load(match_id: str) -> Position:
    position = load_seats(match_id)
    if position.match.setup:
        [backlog] = state_cache.load_backlogs([position.match])
        _, position.state, position.throws, position.moved = backlog.play()
    _load_related([position])
    return position


def load_many(match_ids: Collection[str]) -> dict[str, Position]:
    """Load many positions in as few queries as one takes.

    Matches that are missing or cannot be replayed are left out. Of each seat's user, only what a
    view shows is read.
    """
    matches = list(Match.objects.filter(pk__in=match_ids).order_by())
    seats = defaultdict(list)
    taken = Seat.objects.filter(match__in=[match.pk for match in matches]).select_related("user")
    for seat in taken.only(*_SEAT_VIEW_FIELDS):
        seats[seat.match_id].append(seat)
    found = {match.pk: Position(match, Seating(seats[match.pk])) for match in matches}
    for backlog in state_cache.load_backlogs([match for match in matches if match.setup]):
        position = found.pop(backlog.match.pk)
        with suppress(Exception):
            _, position.state, position.throws, position.moved = backlog.play()
            found[backlog.match.pk] = position
    _load_related(found.values())
    return found


def cache_state(position: Position) -> None:
    """Cache the engine's state. Call this only with a position that has been committed."""
    match = position.match
    snapshot = state_cache.Snapshot(match.seq, position.state, position.throws, position.moved)
    state_cache.store(match.id, snapshot)


def _load_related(positions: Collection[Position]) -> None:
    """Fill in each position's outages, and the ids of its sudden death and its rematch."""
    playing = [position for position in positions if position.is_playing]
    now = timezone.now()
    periods = reachability.periods_for([position.waiting_since() for position in playing], now)
    if periods is not None:
        for position in playing:
            position.silences = _silences_of(position, periods, now)
    if due := [it for it in playing if it.match.due_at and it.match.due_at <= now]:
        heard_at = reachability.last_heard(since=min(it.waiting_since() for it in due))
        for position in due:
            position.heard_at = heard_at
    for position in positions:
        if len((match := position.match).winners) > 1:
            sudden_death = Match.objects.filter(settles=match)
            position.sudden_death_id = sudden_death.values_list("pk", flat=True).first()
        if match.status == Match.Status.OVER:
            rematches = queries.unfinished_rematches(match)
            position.rematch_id = rematches.values_list("pk", flat=True).first()


def _silences_of(
    position: Position, periods: list[reachability.Period], now: datetime
) -> Mapping[int, reachability.Silence]:
    silences, since = {}, position.waiting_since()
    for seat in position.people():
        besides = position.ignored_user(seat.number)
        silence = reachability.silence_in(periods, since=since, now=now, besides=besides)
        if silence.length:
            silences[seat.number] = silence
    return silences or _NO_SILENCES
