"""The random and easy bots, which neither count cards nor look ahead."""

from random import Random

from games.bots.fmsf import characters
from games.rules.protocol import Json

_ANSWER_ORDER = ("block", "grapple", "press", "yield")


def choose_random_move(view: Json, rng: Random) -> Json:
    """Pick any legal move. A discard is of a random number of cards."""
    move: Json = rng.choice(view["moves"])
    if move["do"] != "discard":
        return move
    return {**move, "cards": rng.sample(view["hand"], rng.randint(0, len(view["hand"])))}


def choose_move(view: Json, rng: Random) -> Json:
    """Block, else Grapple, else Press, else yield. Lead at random, and never discard."""
    moves: list[Json] = view["moves"]
    if "cast" in view:
        if best_moves := characters.preferred_moves(view):
            return rng.choice(best_moves)
        moves = [move for move in moves if move["do"] != "use"]
    if view["phase"] == "answer":
        best = min((move["do"] for move in moves), key=_ANSWER_ORDER.index)
        moves = [move for move in moves if move["do"] == best]
    elif view["phase"] == "lead":
        # A Press is no lead: it opens the fight only when nothing else can.
        moves = [move for move in moves if move["do"] == "strike"] or moves
    return rng.choice(moves)
