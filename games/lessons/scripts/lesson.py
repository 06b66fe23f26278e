"""What a lesson is made of."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from games.rules.protocol import Json

LEARNER, BOT = 0, 1


class Step(NamedTuple):
    move: Json
    """In record form."""
    say: str
    """What the coach says until the move is made. {bot} stands for the bot's name."""


@dataclass(frozen=True)
class Lesson:
    game: str
    stacked: Json
    """The cards, as a match record sets them up."""
    steps: list[Step]
    """One for each entry of the log, so a match's `seq` is its place in the lesson."""
    farewell: str

    @cached_property
    def setup(self) -> Json:
        """With a checksum of the cards and moves, to tell apart the matches of an older script."""
        script = json.dumps([self.stacked, *(step.move for step in self.steps)], sort_keys=True)
        return {**self.stacked, "lesson": crc32(script.encode())}


def you(do: str, say: str, **details: object) -> Step:
    return Step({"seat": LEARNER, "do": do, **details}, say)


def bot(do: str, say: str = "Watch {bot}…", **details: object) -> Step:
    """Its words show for a moment only, so teach nothing in them."""
    return Step({"seat": BOT, "do": do, **details}, say)


def chance(do: str, **details: object) -> Step:
    return Step({"do": do, **details}, "")
