"""Pair a Swiss round: everyone plays, against somebody new who is doing about as well.

The search itself is in swiss_pairs.py, or in swiss_large_tables.py for more than two seats.
"""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations
from math import lcm
from typing import Generic

from tournaments.systems import points_standings, pools, swiss_large_tables, swiss_pairs
from tournaments.systems.pairings import Draw, Pairing
from tournaments.systems.record import Record
from tournaments.systems.rematch_search import Field
from tournaments.systems.results import Ending, Id
from tournaments.systems.text import format_count, format_number


def current_round(record: Record[Id]) -> tuple[int, list[Id]]:
    """Return the number of the current or next round, and who has no table in it yet."""
    busy, seated = record.busy, record.seated_last()
    free = [entrant for entrant in record.active if entrant not in busy]
    if record.rounds and not record.closed and not busy & seated:
        waiting = _pairable(record, [entrant for entrant in free if entrant not in seated])
        if waiting or busy:
            return len(record.rounds), waiting
    return len(record.rounds) + 1, _pairable(record, free)


def is_over(record: Record[Id]) -> bool:
    return len(record.active) < 2 or current_round(record)[0] > (record.planned_rounds or 0)


def pair(record: Record[Id]) -> Draw[Id]:
    """Pair the next round, or the rest of one in which some have a table or a result."""
    number, waiting = current_round(record)
    if is_over(record) or not waiting:
        return Draw()
    next_round = _Round(record, number, waiting)
    return next_round.in_pairs() if record.table_size == 2 else next_round.at_tables()


def _pairable(record: Record[Id], waiting: list[Id]) -> list[Id]:
    """Leave out a lone entrant at large tables, which have no byes. They wait a round."""
    return waiting if record.table_size == 2 or len(waiting) > 1 else []


class _Round(Generic[Id]):
    """Converts entrants to ranks for the search, and its answer to explained pairings."""

    def __init__(self, record: Record[Id], number: int, waiting: list[Id]) -> None:
        self.record, self.number, gone = record, number, record.gone
        before = points_standings.standings(replace(record, rounds=record.rounds[: number - 1]))
        self.rows = [row for row in before if row.id not in gone]
        ranks = {row.id: rank for rank, row in enumerate(self.rows)}
        self.waiting = sorted(ranks[entrant] for entrant in waiting)
        scale = lcm(*(points.denominator for points in record.points))
        self.points = [int(row.points * scale) for row in self.rows]
        self.met: list[Counter[int]] = [Counter() for _ in self.rows]
        tables = [table for _, table in record.tables()]
        for seats in (*(table.seats for table in tables), *record.playing):
            for one, other in permutations([ranks[seat] for seat in seats if seat in ranks], 2):
                self.met[one][other] += 1
        byes = Counter(table.seats[0] for table in tables if table.ending is Ending.BYE)
        self.byes = tuple(byes[row.id] for row in self.rows)

    def in_pairs(self) -> Draw[Id]:
        everyone = (1 << len(self.rows)) - 1
        unmet = (everyone - sum(1 << n for n in (one, *met)) for one, met in enumerate(self.met))
        field = Field(tuple(unmet), self.byes)
        later = (self.record.planned_rounds or 0) - self.number
        choice = swiss_pairs.choose_pairs(field, self.points, self.waiting, later)

        pairings = [self._pairing([*pair], self._why_pair(*pair, choice)) for pair in choice.pairs]
        warnings = self._rematches([*map(list, choice.pairs)])
        if (bye := choice.bye) is not None:
            pairings.append(self._pairing([bye], self._why_bye(bye)))
            if self.byes[bye] > min(self.byes):
                warnings.append(
                    f"{self._names(bye)} gets another bye, while others have had fewer."
                )
        if choice.safe_rounds < later and not warnings:
            stuck = self.number + choice.safe_rounds + 1
            warnings.append(
                f"Round {stuck} is likely to need a rematch. You could plan fewer rounds."
            )
        return Draw(tuple(pairings), tuple(warnings))

    def at_tables(self) -> Draw[Id]:
        if self.number == 1:
            count = len(swiss_large_tables.table_sizes(len(self.waiting), self.record.table_size))
            tables = [*map(list, pools.snake(self.waiting, count))]
        else:
            tables = swiss_large_tables.choose_tables(
                self.waiting, self.record.table_size, self.points, self.met
            )
        pairings = (self._pairing(table, self._why_table(table)) for table in tables)
        return Draw(tuple(pairings), tuple(self._rematches(tables)))

    def _why_pair(self, one: int, other: int, choice: swiss_pairs.Choice) -> str:
        names = self._names(one, other)
        if other in self.met[one]:
            return f"{names} meet again, because no pairing of this round has fewer rematches."
        if self.number == 1:
            return f"{names} meet because round 1 sets the top half of the seeds against the rest."
        high, low = self.rows[one].points, self.rows[other].points
        if high == low:
            return f"{names} both have {format_count(high, 'point')}, and have not met."
        when = " now or later" if choice.looked_ahead else ""
        return (
            f"{self._names(one)} has {format_count(high, 'point')} and {self._names(other)} has "
            f"{format_number(low)}, in the closest pairing of the whole round "
            f"with no rematch{when}."
        )

    def _why_bye(self, bye: int) -> str:
        name, fewest = self._names(bye), min(self.byes)
        if len(self.waiting) == 1 < len(self.rows):
            return f"{name} has the bye, as everyone else has a table."
        if self.byes[bye] > fewest:
            return f"{name} has another bye, because anything else would take more rematches."
        who = "who have had the fewest" if fewest else "who have had none"
        if any(one > bye and self.byes[one] == fewest for one in self.waiting):
            return f"{name} has the bye, since giving it to anyone lower {who} leads to a rematch."
        return f"{name} has the bye, as the lowest in the ranking of those {who}."

    def _why_table(self, table: list[int]) -> str:
        names = self._names(*table)
        if self.number == 1:
            return f"{names} meet because round 1 spreads the seeds evenly over the tables."
        high, low = self.rows[table[0]].points, self.rows[table[-1]].points
        span = "" if high == low else f"{format_number(low)} to "
        repeats = len(self._repeats(table))
        met = f"{format_count(repeats, 'pair')} of them" if repeats else "none of them"
        return f"{names} have {span}{format_count(high, 'point')}, and {met} met before."

    def _rematches(self, tables: list[list[int]]) -> list[str]:
        if not (repeats := [pair for table in tables for pair in self._repeats(table)]):
            return []
        count = format_count(len(repeats), "rematch", "rematches")
        who = "; ".join(self._names(*pair) for pair in repeats)
        return [f"This round has {count}, the fewest that could be found: {who}."]

    def _repeats(self, table: list[int]) -> list[tuple[int, int]]:
        return [(one, other) for one, other in combinations(table, 2) if other in self.met[one]]

    def _pairing(self, ranks: list[int], why: str) -> Pairing[Id]:
        return Pairing(tuple(self.rows[rank].id for rank in ranks), f"Round {self.number}", why)

    def _names(self, *ranks: int) -> str:
        return self.record.listed(self.rows[rank].id for rank in ranks)
