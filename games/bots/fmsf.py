"""Bots for Five Minute Sword Fight."""

from random import Random

from games.rules.protocol import Json

_EASY_ANSWERS = ("block", "grapple", "press", "yield")


def easy(view: Json, rng: Random) -> Json:
    """Block, else Grapple, else Press, else yield. Lead at random, and never discard."""
    moves: list[Json] = view["moves"]
    if view["phase"] == "answer":
        best = min((move["do"] for move in moves), key=_EASY_ANSWERS.index)
        moves = [move for move in moves if move["do"] == best]
    elif view["phase"] == "lead":
        # A Press is no lead: it opens the fight only when nothing else can.
        moves = [move for move in moves if move["do"] == "strike"] or moves
    return rng.choice(moves)
