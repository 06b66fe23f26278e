"""Standings of a Swiss, a round robin or pools: by points or victories, then by tie-breaks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from tournaments.systems.record import Number, Record, System
from tournaments.systems.results import Id
from tournaments.systems.scorecards import Scorecards
from tournaments.systems.standings import Standing
from tournaments.systems.text import format_count, format_distinct
from tournaments.systems.tiebreaks import DEFAULTS, POINTS, TIEBREAKS, Tiebreak

_Applied = tuple[tuple[Tiebreak, Number], ...]
"""The tie-breaks that were applied to reach a place, in order, each with its value."""


@dataclass(frozen=True)
class _Tie(Generic[Id]):
    """Entrants whom no tie-break separates."""

    entrants: list[Id]
    applied: _Applied


def tiebreaks_of(record: Record[Id]) -> tuple[str, ...]:
    chosen = DEFAULTS[record.system] if record.tiebreaks is None else record.tiebreaks
    return tuple(dict.fromkeys(("victories", *chosen))) if record.system is System.POOL else chosen


def standings(record: Record[Id], among: Sequence[Id] | None = None) -> list[Standing[Id]]:
    """Rank best first, in seed order within a shared place. `among` ranks one pool alone."""
    scorecards, names = Scorecards(record), tiebreaks_of(record)
    entrants = record.entrants if among is None else among
    ranked, withdrawn, disqualified = _partition(record, entrants)
    ties = _ties(record, scorecards, ranked)

    rows: list[Standing[Id]] = []

    def add(sharing: list[Id], applied: _Applied, why: str) -> None:
        place = len(rows) + 1
        for one in sharing:
            values = {name: _value(scorecards, one, TIEBREAKS[name], applied) for name in names}
            rows.append(
                Standing(one, place, scorecards.points[one], values, f"{record.name(one)} {why}.")
            )

    for index, tie in enumerate(ties):
        add(
            tie.entrants,
            tie.applied,
            _explain_place(record, tie, ties[max(index - 1, 0) : index + 2]),
        )
    add(withdrawn, (), "withdrew, so their bouts do not count")
    add(disqualified, (), "was disqualified")
    return rows


def places(record: Record[Id]) -> dict[Id, int]:
    """Return the places of `standings`, in order, without the explanations."""
    ranked, *unranked = _partition(record, record.entrants)
    ties = [tie.entrants for tie in _ties(record, Scorecards(record), ranked)]
    found: dict[Id, int] = {}
    for sharing in [*ties, *unranked]:
        found |= dict.fromkeys(sharing, len(found) + 1)
    return found


def _partition(record: Record[Id], entrants: Sequence[Id]) -> tuple[list[Id], list[Id], list[Id]]:
    """Split the entrants into the ranked, those who withdrew from a pool, and the disqualified."""
    disqualified = set(record.disqualified)
    withdrawn = set(record.dropped) - disqualified if record.system is System.POOL else set()
    return (
        [one for one in entrants if one not in withdrawn and one not in disqualified],
        [one for one in entrants if one in withdrawn],
        [one for one in entrants if one in disqualified],
    )


def _ties(record: Record[Id], scorecards: Scorecards[Id], entrants: list[Id]) -> list[_Tie[Id]]:
    chosen = [TIEBREAKS[name] for name in tiebreaks_of(record)]

    def split(tied: list[Id], left: list[Tiebreak], applied: _Applied) -> Iterator[_Tie[Id]]:
        if not left or (applied and len(tied) == 1):
            yield _Tie(tied, applied)
            return
        parts: defaultdict[Number, list[Id]] = defaultdict(list)
        for entrant, value in left[0].measure(scorecards, tied).items():
            parts[value].append(entrant)
        starts_again = len(parts) > 1 and record.system is System.ROUND_ROBIN
        for value in sorted(parts, reverse=True):
            tried = (*applied, (left[0], value))
            yield from split(parts[value], chosen if starts_again else left[1:], tried)

    return list(split(entrants, chosen if record.system is System.POOL else [POINTS, *chosen], ()))


def _value(
    scorecards: Scorecards[Id], entrant: Id, tiebreak: Tiebreak, applied: _Applied
) -> Number:
    for tried, value in applied:
        if tried is tiebreak:
            return value
    return tiebreak.measure(scorecards, [entrant])[entrant]


def _explain_place(record: Record[Id], tie: _Tie[Id], around: list[_Tie[Id]]) -> str:
    """Name the tie-break that separates these entrants from their closest neighbour."""
    if others := len(tie.entrants) - 1:
        return (
            f"shares the place with {format_count(others, 'other')}, as no tie-break separates them"
        )
    neighbours = [other for other in reversed(around) if other is not tie]
    if not neighbours:
        return "is the only one ranked"
    closest = max(neighbours, key=lambda other: _first_difference(tie, other))
    step = _first_difference(tie, closest)
    (tiebreak, own), (_, theirs) = tie.applied[step], closest.applied[step]
    rival, side = record.name(closest.entrants[0]), "ahead" if own > theirs else "behind"
    margin = f"on {tiebreak.title}, {' to '.join(format_distinct(own, theirs))}"
    if step:
        return f"is level with {rival} on {tie.applied[0][0].title}, and {side} {margin}"
    return f"is {'ahead of' if own > theirs else 'behind'} {rival} {margin}"


def _first_difference(one: _Tie[Id], other: _Tie[Id]) -> int:
    steps = zip(one.applied, other.applied, strict=False)
    return next(step for step, (own, theirs) in enumerate(steps) if own != theirs)
