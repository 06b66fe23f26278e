"""The games that the site can play."""

from games.rules.fencing.engine import Fencing
from games.rules.fmsf.engine import FiveMinuteSwordFight
from games.rules.protocol import AnyEngine

_GAMES: list[AnyEngine] = [FiveMinuteSwordFight(), Fencing()]
ENGINES = {engine.name: engine for engine in _GAMES}
MAX_SEATS = max(engine.seat_counts[-1] for engine in _GAMES)


def game_choices() -> list[tuple[str, str]]:
    return [(engine.name, engine.title) for engine in ENGINES.values()]
