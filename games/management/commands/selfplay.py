import json
from argparse import ArgumentParser
from collections import Counter
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots import BOTS, Bot
from games.bots.selfplay import play_series
from games.rules.protocol import AnyEngine
from games.rules.registry import ENGINES


class Command(BaseCommand):
    help = "Play bots against each other, and print each one's wins. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--game", default="fmsf", help=f"{' or '.join(ENGINES)} (default: fmsf)"
        )
        parser.add_argument(
            "--bots", required=True, help="a level for each seat, such as hard,easy"
        )
        parser.add_argument("--games", type=int, default=100, help="how many (default: 100)")
        parser.add_argument(
            "--seed", type=int, default=0, help="the same seed plays the same games"
        )
        parser.add_argument("--characters", action="store_true", help="pick from the starter set")

    def handle(
        self, *, game: str, bots: str, games: int, seed: int, characters: bool, **options: Any
    ) -> None:
        if game not in ENGINES:
            raise CommandError(f"--game has to be one of: {', '.join(ENGINES)}.")
        engine = ENGINES[game]
        seated = _read_bots(bots, engine)
        if games < 0:
            raise CommandError("--games cannot be negative.")
        if characters and not engine.has_characters:
            raise CommandError(f"{engine.title} has no Characters.")
        won = Counter(play_series(engine, seated, games=games, seed=seed, characters=characters))
        tally = {"wins": [won[place] for place in range(len(seated))], "draws": won[None]}
        self.stdout.write(json.dumps(tally, separators=(",", ":")))


def _read_bots(text: str, engine: AnyEngine) -> list[Bot]:
    known, levels = BOTS[engine.name], [level.strip() for level in text.split(",")]
    for level in levels:
        if level not in known:
            raise CommandError(f'There is no bot "{level}". The levels are: {", ".join(known)}.')
    if len(levels) not in engine.seat_counts:
        fewest, most = min(engine.seat_counts), max(engine.seat_counts)
        wanted = f"{fewest} to {most}" if fewest < most else most
        raise CommandError(f"--bots has to name {wanted} bots, with commas between them.")
    return [known[level] for level in levels]
