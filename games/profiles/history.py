"""A player's decided matches, as it went for them. A tie and its sudden deaths are one match."""

from collections.abc import Collection, Iterator
from datetime import date
from typing import Literal, NamedTuple

from django.utils import timezone

from games.models import Departure
from games.profiles.match_rows import MatchRow, match_rows_of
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


class OpponentResult(NamedTuple):
    opponent: Opponent
    score: int
    result: Result
    """For the profile's player: whether they finished ahead of this seat."""
    user_id: int | None = None
    """Even of a suspended account, so it is never shown."""


class PlayedMatch(NamedTuple):
    id: str
    game: str
    private: bool
    day: date
    result: Result
    score: int
    rivals: list[OpponentResult]
    ending: str
    """Of the last sudden death that this player was in, if there was one."""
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
        """Several bots of one level count once, by the one that did best."""
        rivals = sorted(self.rivals, key=lambda rival: BEST_FIRST.index(rival.result))
        return {rival.opponent: rival.result for rival in rivals}


def history_of(
    user_id: int, *, viewer_id: int | None, among: Collection[str] | None = None
) -> list[PlayedMatch]:
    """The latest first: all of it, or the part that is `among` some matches."""
    return [
        played
        for chain in group_with_sudden_deaths(match_rows_of(user_id, among=among))
        if not chain[0].is_hidden or chain[0].seat_of(viewer_id) is not None
        if (played := played_match(chain, user_id))
    ]


def group_with_sudden_deaths(stages: list[MatchRow]) -> Iterator[list[MatchRow]]:
    """Each match, followed by its sudden deaths."""
    sequels = {stage.settles: stage for stage in stages if stage.settles}
    for first in stages:
        if not first.settles:
            chain = [first]
            while chain[-1].id in sequels:
                chain.append(sequels[chain[-1].id])
            yield chain


def played_match(chain: list[MatchRow], user_id: int) -> PlayedMatch | None:
    """None while it hangs on a sudden death, and for one who never came to it."""
    first, last = chain[0], chain[-1]
    seat, last_seat = first.seat_of(user_id), last.seat_of(user_id)
    if seat is None or last_seat is None or last.ended_at is None:
        return None
    came = [sitter.departure != Departure.NO_SHOW for sitter in first.sitters]
    if not came[seat]:
        return None
    taken_over = bool(last.sitters[last_seat].departure)
    result: Result = "lost"
    if last_seat in last.winners and not taken_over:
        result = "won" if len(last.winners) == 1 else "drawn"
    runs = [list(_finishes(chain, number)) for number in range(len(first.sitters))]
    rivals = [
        OpponentResult(
            sitter.opponent,
            first.scores[number],
            _head_to_head(runs[seat], runs[number]),
            sitter.user_id,
        )
        for number, sitter in enumerate(first.sitters)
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


class _Finish(NamedTuple):
    """A better finish is the greater."""

    stayed: bool
    won: bool
    score: int


def _finishes(chain: list[MatchRow], seat: int) -> Iterator[_Finish]:
    """How a seat of the first match finished it, and each sudden death that it went on to."""
    for stage in chain:
        yield _Finish(not stage.sitters[seat].departure, seat in stage.winners, stage.scores[seat])
        if seat not in stage.winners:
            return
        # The tied seats sit down to sudden death in their old order.
        seat = stage.winners.index(seat)


def _head_to_head(mine: list[_Finish], theirs: list[_Finish]) -> Result:
    """By the last stage that both were in."""
    last = min(len(mine), len(theirs)) - 1
    # Somebody who was away for a tie may have come back for its sudden death.
    me = mine[last]._replace(stayed=any(finish.stayed for finish in mine[last:]))
    them = theirs[last]
    if not me.stayed or me < them:
        return "lost"
    return "drawn" if me == them else "won"
