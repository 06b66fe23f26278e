"""Stacked decks, for tests that need certain cards in certain hands."""

import json
from pathlib import Path
from random import Random

from games.rules.fmsf.cards import cards_for
from games.rules.fmsf.engine import FiveMinuteSwordFight
from games.rules.fmsf.moves import Discard, Grapple

CASES = Path(__file__).parents[1] / "cases" / "fmsf.jsonl"


def stacked(*hands, then=()):
    """A whole deck that deals these hands when seat 0 leads, with `then` on top of the rest."""
    top = [card for hand in hands for card in hand.split()]
    assert len(top) == 5 * len(hands)
    top += then
    rest = cards_for(len(hands))
    for card in top:
        rest.remove(card)
    return top + rest


def setup(*hands, then=(), **more):
    return {"seats": len(hands), "first": 0, "deck": stacked(*hands, then=then), **more}


def cases():
    """The reference records, each with the outcome that it should have under `expect`."""
    return [json.loads(line) for line in CASES.read_text().splitlines()]


def tied_game():
    """The set-up and moves of a two-seat game that runs out of cards level, with no Grapple."""
    engine = FiveMinuteSwordFight()
    for seed in range(200):
        rng = Random(seed)
        start = engine.shuffle(seats=2, first=0, sudden_death=False, rng=rng)
        state, moves = engine.start(start), []
        while not state.ended:
            [seat] = state.awaited()
            options = engine.legal_moves(state, seat)
            if state.phase == "discard":
                options = [Discard(seat, tuple(sorted(state.hands[seat])))]
            moves.append(next(m for m in options if not isinstance(m, Grapple)))
            state = engine.apply(state, moves[-1])
        if len(state.winners()) == 2:
            return start, [move.record() for move in moves]
    raise AssertionError("No seed gave a tie.")
