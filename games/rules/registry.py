"""The games that the site can play."""

from games.rules.fmsf.engine import FiveMinuteSwordFight
from games.rules.protocol import AnyEngine

ENGINES: dict[str, AnyEngine] = {engine.name: engine for engine in [FiveMinuteSwordFight()]}


def game_choices() -> list[tuple[str, str]]:
    return [(engine.name, engine.title) for engine in ENGINES.values()]
