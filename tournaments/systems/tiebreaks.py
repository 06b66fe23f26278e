"""Each tie-break gives an entrant a number, and the higher number ranks first."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple

from tournaments.systems.record import Number, System
from tournaments.systems.results import Id
from tournaments.systems.scorecards import Scorecards

_MIN_WIN_RATE = Fraction(33, 100)


def points(scorecards: Scorecards[Id], entrant: Id) -> Number:
    return scorecards.points[entrant]


def victories(scorecards: Scorecards[Id], entrant: Id) -> Number:
    bouts = [game for game in scorecards.games[entrant] if game.opponents]
    return _mean([int(game.beaten == game.opponents) for game in bouts])


def buchholz(scorecards: Scorecards[Id], entrant: Id) -> Number:
    return _points_of(scorecards, scorecards.opponents(entrant))


def buchholz_cut_1(scorecards: Scorecards[Id], entrant: Id) -> Number:
    return sum(
        sorted(_points_of(scorecards, game.opponents) for game in scorecards.games[entrant])[1:]
    )


def sonneborn_berger(scorecards: Scorecards[Id], entrant: Id) -> Number:
    return sum(
        _points_of(scorecards, game.beaten) + Fraction(_points_of(scorecards, game.drawn), 2)
        for game in scorecards.games[entrant]
    )


def omw(scorecards: Scorecards[Id], entrant: Id) -> Number:
    return _mean(
        [scorecards.value(_win_rate, opponent) for opponent in scorecards.opponents(entrant)]
    )


def oomw(scorecards: Scorecards[Id], entrant: Id) -> Number:
    return _mean([scorecards.value(omw, opponent) for opponent in scorecards.opponents(entrant)])


def difference(scorecards: Scorecards[Id], entrant: Id) -> Number:
    return sum(game.scored - game.conceded for game in scorecards.games[entrant])


def scored(scorecards: Scorecards[Id], entrant: Id) -> Number:
    return sum(game.scored for game in scorecards.games[entrant])


def head_to_head(scorecards: Scorecards[Id], tied: Sequence[Id]) -> dict[Id, Number]:
    group = set(tied)
    if not all(group <= {entrant, *scorecards.opponents(entrant)} for entrant in tied):
        return dict.fromkeys(tied, 0)
    return {
        entrant: sum(game.points for game in scorecards.games[entrant] if group & {*game.opponents})
        for entrant in tied
    }


class Tiebreak(NamedTuple):
    title: str
    """A phrase that can follow "ahead on"."""
    meaning: str
    measure: Callable[[Scorecards[Any], Sequence[Any]], dict[Any, Number]]
    """Returns the value for each of those who are still tied."""


def _per_entrant(
    measure: Callable[[Scorecards[Any], Any], Number], title: str, meaning: str
) -> Tiebreak:
    """Build a tie-break whose value does not depend on who else is tied."""
    return Tiebreak(
        title,
        meaning,
        lambda scorecards, tied: {one: scorecards.value(measure, one) for one in tied},
    )


POINTS = _per_entrant(points, "points", "The points for wins, draws, losses and byes.")

TIEBREAKS = {
    "buchholz": _per_entrant(
        buchholz, "opponents' points", "The points of all opponents, added up."
    ),
    "buchholz-cut-1": _per_entrant(
        buchholz_cut_1,
        "opponents' points without the lowest round",
        "The points of all opponents, less the round that adds least; a bye adds 0.",
    ),
    "sonneborn-berger": _per_entrant(
        sonneborn_berger,
        "the points of beaten opponents",
        "The points of every opponent beaten, and half the points of every one drawn with.",
    ),
    "omw": _per_entrant(
        omw,
        "opponents' win rate",
        "The share of their possible points that opponents won, on average, none below 0.33.",
    ),
    "oomw": _per_entrant(
        oomw,
        "the win rate of opponents' opponents",
        "How strong the opponents' own opponents were, on average.",
    ),
    "head-to-head": Tiebreak(
        "points in the games among those tied",
        "The points that those still tied took from one another, provided that all of them met.",
        head_to_head,
    ),
    "difference": _per_entrant(
        difference, "score difference", "Own scores, less the opponents' scores."
    ),
    "scored": _per_entrant(scored, "total score", "Own scores, added up."),
    "victories": _per_entrant(victories, "the share of bouts won", "Victories divided by bouts."),
}

DEFAULTS = {
    System.SWISS: ("omw", "oomw", "difference"),
    System.ROUND_ROBIN: ("head-to-head", "difference", "scored"),
    System.POOL: ("difference", "scored"),
}


def _win_rate(scorecards: Scorecards[Id], entrant: Id) -> Number:
    return _floored_rate(
        scorecards.points[entrant], scorecards.scale.win * len(scorecards.games[entrant])
    )


@lru_cache(maxsize=1024)
def _floored_rate(won: Number, possible: Number) -> Number:
    """Divide, with a floor. This is cached, as a whole field has only a few different rates."""
    return max(_MIN_WIN_RATE, Fraction(won, possible))


def _points_of(scorecards: Scorecards[Id], entrants: list[Id]) -> Number:
    return sum(scorecards.points[entrant] for entrant in entrants)


def _mean(values: list[Number]) -> Number:
    """Average in integers, which is several times faster than adding fractions."""
    unit = lcm(*(value.denominator for value in values))
    total = sum(value.numerator * unit // value.denominator for value in values)
    return Fraction(total, unit * len(values)) if values else 0
