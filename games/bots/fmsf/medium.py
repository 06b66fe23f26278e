"""The medium bot, which counts cards and strikes where a block is least likely."""

from collections import Counter
from random import Random

from games.bots.fmsf.attacks import attack_of, cards_of
from games.bots.fmsf.characters import character_move
from games.bots.fmsf.hand_values import FIRST_BLOCK_VALUE, rank_cards
from games.bots.fmsf.memory import Memory, open_hands
from games.rules.fmsf.cards import WILD
from games.rules.protocol import Json

_CHEAPEST_FIRST = ("strike", "block", "grapple", "press", "yield")


def choose_move(view: Json, rng: Random) -> Json:
    """Answer with the cheapest card that will do, and discard a second block for the same line."""
    if move := character_move(view, rng):
        return move
    moves: list[Json] = [move for move in view["moves"] if move["do"] != "use"]
    if view["phase"] == "discard":
        spare = [
            card for value, card in rank_cards(tuple(view["hand"])) if value < FIRST_BLOCK_VALUE
        ]
        return {**moves[0], "cards": spare}
    cheapest = min(map(_cost, moves))
    moves = [move for move in moves if _cost(move) == cheapest]
    if len(moves) == 1:
        return moves[0]
    unseen = Memory(view).unseen
    rng.shuffle(moves)
    return max(moves, key=lambda move: _chance_to_score(view, move, unseen))


def _cost(move: Json) -> tuple[int, int]:
    return _CHEAPEST_FIRST.index(move["do"]), cards_of(move).count(WILD)


def _chance_to_score(view: Json, move: Json, unseen: Counter[str]) -> float:
    target, shown = move["target"], open_hands(view)
    cards = Counter(shown[target]) if target in shown else unseen
    return attack_of(view, move).chance_to_score(cards, view["hand_sizes"][target])
