"""Lay out an elimination bracket as trees of boxes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from tournaments.models.tables import Side, Table
from tournaments.presenters.rounds import Box, Line, Round
from tournaments.presenters.snapshot import SharedState, Snapshot, cached_per_state
from tournaments.services import stored_record
from tournaments.systems.brackets import SECOND_FINAL, BracketMatch, LoserOf, Part, Source, Vacancy
from tournaments.systems.elimination import Bracket
from tournaments.systems.record import System

_PART_NAMES = {
    Part.WINNERS: "Winners' bracket",
    Part.LOSERS: "Losers' bracket",
    Part.FINALS: "Finals",
}


class Tree(NamedTuple):
    name: str
    rounds: list[Round]
    section: str = ""
    """The title of this piece, if a larger tree was split."""

    @property
    def title(self) -> str:
        return self.section or self.name

    @property
    def boxes(self) -> list[Box]:
        return [box for one in self.rounds for box in one.boxes]

    @property
    def has_final(self) -> bool:
        return any(one.name == "Final" for one in self.rounds)

    @property
    def columns(self) -> list[tuple[Round, str]]:
        """Each round, with the CSS class of the lines that lead from it to the next."""
        sizes = [len(one.boxes) for one in self.rounds]
        ways = ["straight" if a == b else "joined" for a, b in pairwise(sizes)]
        return list(zip(self.rounds, [*ways, ""], strict=True))


def trees_of(snapshot: Snapshot) -> list[Tree]:
    """Return the bracket's trees, or an empty list if the current stage is no bracket."""
    return with_tables(snapshot, outlines_of(snapshot.state))


@cached_per_state
def outlines_of(state: SharedState) -> list[Tree]:
    """Build the trees from the record alone, with no Table in any box."""
    if not state.stage.system.is_bracket:
        return []
    builder = _BoxBuilder(state)
    parts: dict[Part, list[Round]] = {part: [] for part in Part}
    in_order = builder.bracket.matches.values()
    for (part, _), group in groupby(in_order, key=lambda match: match.position[:2]):
        matches = list(group)
        parts[part].append(Round(builder.bracket.title(matches[0]), [*map(builder.box, matches)]))
    names = _PART_NAMES if state.stage.system is System.DOUBLE else {}
    return [Tree(names.get(part, ""), rounds) for part, rounds in parts.items() if rounds]


def with_tables(snapshot: Snapshot, outlines: list[Tree]) -> list[Tree]:
    """Attach each box's tables. Only those of players who meet in these trees are read."""
    if not outlines:
        return []
    players = {min(box.players) for tree in outlines for box in tree.boxes if box.meetings}
    theirs = Side.objects.filter(entrant__in=players).values("table")
    tables = snapshot.tables(in_cut=snapshot.state.is_past_cut, pk__in=theirs)
    met: defaultdict[frozenset[int], list[Table]] = defaultdict(list)
    for table in tables.order_by("meeting"):
        met[stored_record.key_of(table).entrants].append(table)

    def filled_in(box: Box) -> Box:
        if not (tables := met[box.players][box.meetings.start : box.meetings.stop]):
            return box
        return box._replace(table=tables[-1], series=tables if snapshot.stage.best_of > 1 else ())

    return [
        tree._replace(rounds=[Round(one.name, [*map(filled_in, one.boxes)]) for one in tree.rounds])
        for tree in outlines
    ]


def split_to_fit(trees: Iterable[Tree], *, boxes: int, rounds: int) -> list[Tree]:
    """Split trees into pieces at most `boxes` tall (a power of two) and `rounds` wide."""
    return [piece for tree in trees for piece in _pieces(tree, boxes, rounds)]


def _pieces(tree: Tree, tallest: int, widest: int) -> Iterator[Tree]:
    left = tree.rounds
    while left:
        count = max(len(left[0].boxes) // tallest, 1)
        even_width = ceil(len(left) / ceil(len(left) / widest)) if count == 1 else widest
        taken = [one for one in left[:even_width] if len(one.boxes) >= count]
        for index in range(count):
            section = f"From {left[0].name}" + (f" ({index + 1} of {count})" if count > 1 else "")
            rounds = [_slice_round(one, index, count) for one in taken]
            yield Tree(tree.name, rounds, "" if rounds == tree.rounds else section)
        # The last rounds are shown together as soon as they fit, even if that repeats some.
        too_tall = sum(len(one.boxes) > tallest for one in taken)
        left = left[too_tall or len(taken) :]


def _slice_round(whole: Round, index: int, count: int) -> Round:
    size = len(whole.boxes) // count
    return Round(whole.name, whole.boxes[index * size : (index + 1) * size])


class _BoxBuilder:
    def __init__(self, state: SharedState) -> None:
        self.state = state
        self.bracket = Bracket(state.stage)
        self._seeds = {one: seed for seed, one in enumerate(state.stage.entrants, start=1)}
        self._meetings: Counter[frozenset[int]] = Counter()

    def box(self, match: BracketMatch[int]) -> Box:
        """Build a match's box. Call it in bracket order, since the same two may meet again."""
        earlier = self._meetings[players := frozenset(match.entrants)]
        self._meetings[players] += len(match.games) + match.is_ready
        sources = self.bracket.fixtures[match.position].sources
        return Box(
            [self._line(match, *side) for side in zip(match.sides, sources, strict=True)],
            None,
            why=self._why(match),
            key="-".join(map(str, match.position)),
            remark=_remark(match),
            meetings=range(earlier, self._meetings[players]),
        )

    def _line(self, match: BracketMatch[int], side: int | Vacancy, source: Source) -> Line:
        if side is Vacancy.NOBODY:
            return Line(is_bye=True)
        if side is Vacancy.UNDECIDED:
            return Line(awaits=self._awaited(source))
        won, score = side == match.winner, self._score(match, side)
        return Line(self.state.entrants[side], won, score, seed=self._seeds[side])

    def _score(self, match: BracketMatch[int], side: int) -> int | None:
        if not match.games:
            return None
        if self.state.stage.best_of > 1:
            return match.wins(side)
        (game,) = match.games.values()
        return game.scores[game.seats.index(side)] if game.scores else None

    def _awaited(self, source: Source) -> str:
        if isinstance(source, LoserOf) and source.position.part is Part.WINNERS:
            return f"Loser in {self.bracket.fixtures[source.position].title}"
        return "To be decided"

    def _why(self, match: BracketMatch[int]) -> str:
        if len(match.entrants) == 2:
            return self.bracket.why(replace(match, games={}))
        if not match.entrants or Vacancy.NOBODY not in match.sides:
            return ""
        name = self.state.record.listed(match.entrants)
        if (match.part, match.round) == (Part.WINNERS, 1):
            return f"{name} has a bye: the bracket has spare places, and the best seeds get them."
        return f"{name} has a bye, since nobody comes through to meet them."


def _remark(match: BracketMatch[int]) -> str:
    if match.position == SECOND_FINAL and not match.entrants:
        return "If needed"
    if len(match.entrants) < 2:
        return ""
    return "Waiting to begin" if match.is_ready else "Walkover"
