"""Each entrant's games, from which points and tie-breaks are counted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic

from tournaments.systems.record import Number, Points, Record, System
from tournaments.systems.results import Ending, Id, Table


@dataclass(frozen=True, slots=True)
class Game(Generic[Id]):
    """A table's result, from one entrant's side."""

    points: Number
    opponents: list[Id]
    beaten: list[Id]
    drawn: list[Id]
    scored: int
    conceded: int
    is_bye: bool


class Scorecards(Generic[Id]):
    def __init__(self, record: Record[Id]) -> None:
        self.scale = record.points
        self.games: dict[Id, list[Game[Id]]] = {entrant: [] for entrant in record.entrants}
        for table in _counted_tables(record):
            for seat in table.seats:
                self.games[seat].append(_game(table, seat, record.points))
        self.points: dict[Id, Number] = {
            entrant: sum(game.points for game in games) for entrant, games in self.games.items()
        }
        self._values: dict[tuple[object, Id], Number] = {}

    def opponents(self, entrant: Id) -> list[Id]:
        """List the entrant's opponents, once for each time that they met."""
        return [opponent for game in self.games[entrant] for opponent in game.opponents]

    def value(self, measure: Callable[["Scorecards[Id]", Id], Number], entrant: Id) -> Number:
        """Return a measure of the entrant. It is cached, as one tie-break may average another."""
        if (measure, entrant) not in self._values:
            self._values[measure, entrant] = measure(self, entrant)
        return self._values[measure, entrant]


def is_struck(record: Record[Id], table: Table[Id]) -> bool:
    """Say whether a pool bout counts for nobody, because one of its fencers has withdrawn."""
    return record.system is System.POOL and not record.gone.isdisjoint(table.seats)


def _counted_tables(record: Record[Id]) -> Iterator[Table[Id]]:
    for _, table in record.tables():
        is_rest = len(table.seats) == 1 and record.system is not System.SWISS
        if not is_rest and not is_struck(record, table):
            yield table


def _game(table: Table[Id], seat: Id, scale: Points) -> Game[Id]:
    opponents = [other for other in table.seats if other != seat]
    beaten, drawn = [], []
    if is_bye := table.ending is Ending.BYE:
        points = scale.bye
    elif seat in table.winners:
        beaten = [other for other in opponents if other not in table.winners]
        drawn = [other for other in opponents if other in table.winners]
        points = scale.draw if drawn else scale.win
    else:
        points = scale.loss
    scores = table.scores if opponents else ()
    scored = scores[table.seats.index(seat)] if scores else 0
    return Game(points, opponents, beaten, drawn, scored, sum(scores) - scored, is_bye)
