"""Work out how each match went for a player. A tie and its sudden deaths count as one match.

Matches and seats are read as light tuples, so that a long history is cheap to total.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date, datetime
from typing import Literal, NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.models import ABORTED, Departure, Match, Seat
from games.profiles.players import Opponent
from games.rules.registry import ENGINES

Result = Literal["won", "drawn", "lost"]
BEST_FIRST: tuple[Result, ...] = ("won", "drawn", "lost")

ENDINGS = {
    "points": "On points",
    "deck": "The deck ran out",
    "time": "Time was called",
    "forfeit": "By forfeit",
    "resignation": "By resignation",
    "clock": "A clock ran out",
    "idle": "A player stopped moving",
    "organizer": "The organizer decided",
}


class SeatRow(NamedTuple):
    user_id: int | None
    opponent: Opponent
    departure: str


class MatchRow(NamedTuple):
    """A match, or one of its sudden deaths."""

    id: str
    settles: str | None
    game: str
    private: bool
    rated: bool
    ended_at: datetime | None
    ending: str
    winners: list[int]
    scores: list[int]
    seats: list[SeatRow]

    @property
    def is_hidden(self) -> bool:
        """Whether profiles show it only to its own players. A rated match is shown to everybody."""
        return self.private and not self.rated

    def seat_of(self, user_id: int | None) -> int | None:
        users = [seat.user_id for seat in self.seats]
        return users.index(user_id) if user_id and user_id in users else None


class OpponentResult(NamedTuple):
    opponent: Opponent
    score: int
    result: Result
    """From the side of the profile's player: a win if they finished ahead of this opponent."""
    user_id: int | None = None
    """Set even for a suspended account, so it must never be shown."""


class PlayedMatch(NamedTuple):
    """A decided match, from one player's side."""

    id: str
    game: str
    private: bool
    day: date
    result: Result
    score: int
    rivals: list[OpponentResult]
    ending: str
    """How the match ended, or the last of its sudden deaths that this player was in."""
    sudden_death: bool
    taken_over: bool
    """The player left, and a bot played on in their seat."""

    @property
    def title(self) -> str:
        return ENGINES[self.game].title

    @property
    def how_it_ended(self) -> str:
        if self.taken_over:
            return "Left before the end"
        return "In sudden death" if self.sudden_death else ENDINGS.get(self.ending, "")

    def results_by_opponent(self) -> dict[Opponent, Result]:
        """Return the result against each opponent. Bots of one level count once, by their best."""
        rivals = sorted(self.rivals, key=lambda rival: BEST_FIRST.index(rival.result))
        return {rival.opponent: rival.result for rival in rivals}


def history_of(user_id: int, match_ids: Collection[str]) -> list[PlayedMatch]:
    """Return how these matches went for the player, the latest first."""
    chains = chains_of(user_id, match_ids)
    return [played for chain in chains if (played := played_match(chain, user_id))]


def chains_of(user_id: int, match_ids: Collection[str]) -> Iterator[list[MatchRow]]:
    """Yield each of these matches of a player's followed by its sudden deaths, the latest first.

    Those that do not count are left out. A sudden death that is still being played is included.
    """
    # Not a join, from which a database might begin with all the player's seats.
    is_seated = Exists(Seat.objects.filter(match=OuterRef("pk"), user=user_id))
    matches = Match.objects.filter(
        is_seated,
        Q(status=Match.Status.OVER) | Q(settles__isnull=False),
        guided=False,
        pk__in=_with_sudden_deaths(match_ids),
    ).exclude(ending__in=[ABORTED, Departure.NO_SHOW])
    rows = list(matches.order_by("-ended_at", "pk").values_list(*MatchRow._fields[:-1]))

    seats = defaultdict(list)
    seat_rows = Seat.objects.filter(match__in=[row[0] for row in rows]).values_list(
        "match", "user", "user__username", "user__is_active", "bot", "departure"
    )
    for match_id, player_id, name, is_active, bot, departure in seat_rows:
        if is_active:
            opponent = Opponent(name, player_id)
        else:
            opponent = Opponent.bot_of(bot) if bot and not (player_id or departure) else Opponent()
        seats[match_id].append(SeatRow(player_id, opponent, departure))

    found = [MatchRow._make((*row, seats[row[0]])) for row in rows]
    sudden_deaths = {match.settles: match for match in found if match.settles}
    for first in found:
        if not first.settles:
            chain = [first]
            while chain[-1].id in sudden_deaths:
                chain.append(sudden_deaths[chain[-1].id])
            yield chain


def played_match(chain: list[MatchRow], user_id: int) -> PlayedMatch | None:
    """Return how a chain went for the player, or None if it is undecided or they never came."""
    first, last = chain[0], chain[-1]
    seat, last_seat = first.seat_of(user_id), last.seat_of(user_id)
    if seat is None or last_seat is None or last.ended_at is None:
        return None
    came = [row.departure != Departure.NO_SHOW for row in first.seats]
    if not came[seat]:
        return None
    taken_over = bool(last.seats[last_seat].departure)
    result: Result = "lost"
    if last_seat in last.winners and not taken_over:
        result = "won" if len(last.winners) == 1 else "drawn"
    finishes = [list(_finishes(chain, number)) for number in range(len(first.seats))]
    rivals = [
        OpponentResult(
            row.opponent,
            first.scores[number],
            _head_to_head(finishes[seat], finishes[number]),
            row.user_id,
        )
        for number, row in enumerate(first.seats)
        if number != seat and came[number]
    ]
    return PlayedMatch(
        id=first.id,
        game=first.game,
        private=first.private,
        day=timezone.localdate(last.ended_at),
        result=result,
        score=first.scores[seat],
        rivals=rivals,
        ending=last.ending,
        sudden_death=len(chain) > 1,
        taken_over=taken_over,
    )


def _with_sudden_deaths(match_ids: Collection[str]) -> set[str]:
    found = latest = set(match_ids)
    while latest:
        sudden_deaths = Match.objects.filter(settles__in=latest).order_by()
        latest = set(sudden_deaths.values_list("pk", flat=True)) - found
        found = found | latest
    return found


class _Finish(NamedTuple):
    """How a seat finished one match. A better finish compares as greater."""

    stayed: bool
    won: bool
    score: int


def _finishes(chain: list[MatchRow], seat: int) -> Iterator[_Finish]:
    """Yield how a seat finished the first match, and each sudden death that it went on to."""
    for match in chain:
        yield _Finish(not match.seats[seat].departure, seat in match.winners, match.scores[seat])
        if seat not in match.winners:
            return
        # The tied seats sit down to sudden death in their old order.
        seat = match.winners.index(seat)


def _head_to_head(mine: list[_Finish], theirs: list[_Finish]) -> Result:
    """Compare two seats by the last match of the chain that both were in."""
    last = min(len(mine), len(theirs)) - 1
    # Somebody who was away for a tie may have come back for its sudden death.
    me = mine[last]._replace(stayed=any(finish.stayed for finish in mine[last:]))
    them = theirs[last]
    if not me.stayed or me < them:
        return "lost"
    return "drawn" if me == them else "won"
