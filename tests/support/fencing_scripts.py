"""Fencing positions written as scripts.

In "lunge parry>0 - riposte>1" the seats take turns, seat 0 first: ">0" is the place that a card is
laid on, and "-" is a pass. Each seat is dealt the cards that the script has it play.
"""

import pytest

from games.rules.protocol import Illegal
from games.rules.registry import ENGINES

engine = ENGINES["fencing"]
FILLER = "director-didnt-hear"
BOTTOM_CARDS = (FILLER, "video-replay")
FOILS = "foil foil foil"
PILE = 20
"""The cards in each draw pile at the start."""


class Bout:
    def __init__(
        self,
        script="",
        *,
        holding=("", ""),
        decks=("", ""),
        pile=PILE,
        director="",
        aside="deaf-ear loves-a-show old-school soft-spot",
        weapons=(FOILS, FOILS),
        relics=("", ""),
        scores=(0, 0),
        penalties=(0, 0),
        broken=((), ()),
        **setup,
    ):
        steps = script.split()

        def deck(seat):
            played = [step.partition(">")[0] for step in steps[seat::2] if step != "-"]
            rest = [*_padded(decks[seat].split(), pile - 1), BOTTOM_CARDS[seat]]
            return _padded(played + holding[seat].split(), 7) + rest

        directors = _padded(director.split(), 3, "by-the-book") + aside.split()
        setup |= {"decks": [deck(0), deck(1)], "directors": directors}
        self.state = engine.start(setup | {"weapons": [each.split() for each in weapons]})
        for seat, fencer in enumerate(self.state.fencers):
            fencer.relics, fencer.broken = tuple(relics[seat].split()), frozenset(broken[seat])
            fencer.score, fencer.penalties = scores[seat], penalties[seat]
        self.steps = steps

    def do(self, do, **fields):
        move = {"seat": self.state.to_act, "do": do, **fields}
        self.state = engine.apply(self.state, engine.read_move(move))
        return self

    def play(self, script=None):
        for step in self.steps if script is None else script.split():
            card, _, on = step.partition(">")
            if step == "-":
                self.do("pass")
            else:
                self.do("play", card=card, on=int(on) if on else None)
        return self

    def settle(self):
        while self.state.pile:
            self.do("pass")
        return self

    def discard(self, count=0):
        return self.do("discard", cards=list(self.state.fencers[self.state.to_act].hand[:count]))

    def view(self, seat=0):
        return engine.view_for(self.state, seat)

    def __getattr__(self, field):
        """Any field of a replay's outcome, or else of seat 0's view."""
        return (self.view() | engine.reveal(self.state))[field]


def fence(script, **position):
    """The bout after the script, and as many passes as end its exchange."""
    return Bout(script, **position).play().settle()


def refusal(script, **position):
    """Why the script's last step is refused."""
    bout = Bout(script, **position)
    bout.play(" ".join(bout.steps[:-1]))
    with pytest.raises(Illegal) as refused:
        bout.play(bout.steps[-1])
    return str(refused.value)


def _padded(cards, size, filler=FILLER):
    return cards + [filler] * (size - len(cards))
