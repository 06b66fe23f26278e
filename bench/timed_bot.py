import time
from random import Random

from games.bots import Bot
from games.rules.protocol import Json


class TimedBot:
    """Wraps a bot, and notes each move's CPU time, which other load does not change."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.seconds: list[float] = []

    def __call__(self, view: Json, rng: Random) -> Json:
        began = time.process_time()
        move = self.bot(view, rng)
        self.seconds.append(time.process_time() - began)
        return move
