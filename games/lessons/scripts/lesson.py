"""The types and shorthand in which a lesson is written."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from games.rules.protocol import Json

LEARNER, BOT = 0, 1


class Step(NamedTuple):
    move: Json
    """The move, as a match record has it."""
    say: str
    """What the coach says until the move is made. {bot} stands for the bot's name."""


@dataclass(frozen=True)
class Lesson:
    game: str
    stacked: Json
    """The fixed order of the cards, as a match record's set-up has it."""
    steps: list[Step]
    """One for each entry of the log, so a match's `seq` is its place in the lesson."""
    farewell: str

    @cached_property
    def setup(self) -> Json:
        """The set-up, with a checksum of the script that tells an older script's matches apart."""
        script = json.dumps([self.stacked, *(step.move for step in self.steps)], sort_keys=True)
        return {**self.stacked, "lesson": crc32(script.encode())}


def you(do: str, say: str, **details: object) -> Step:
    return Step({"seat": LEARNER, "do": do, **details}, say)


def bot(do: str, say: str = "Watch {bot}…", **details: object) -> Step:
    """Return a step of the bot's. Its words show only for a moment, so teach nothing in them."""
    return Step({"seat": BOT, "do": do, **details}, say)


def chance(do: str, **details: object) -> Step:
    return Step({"do": do, **details}, "")
