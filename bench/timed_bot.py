import time
from random import Random

from games.bots import Bot
from games.rules.protocol import Json


class TimedBot:
    """A bot that notes how long each move takes, in processor time, so that load does not count."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.seconds: list[float] = []

    def __call__(self, view: Json, rng: Random) -> Json:
        began = time.process_time()
        move = self.bot(view, rng)
        self.seconds.append(time.process_time() - began)
        return move
