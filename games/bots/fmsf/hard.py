"""The hard bot, which guesses its rivals' hands and simulates each move against every guess."""

from random import Random

from games.bots.fmsf.attacks import attack_of, cards_of
from games.bots.fmsf.characters import character_move
from games.bots.fmsf.fight_simulation import Fight, Stack
from games.bots.fmsf.hand_values import rank_cards, without_all
from games.bots.fmsf.memory import Memory
from games.bots.fmsf.opponent_model import Rival, guess_hands
from games.bots.fmsf.win_chance import WinChances
from games.rules.fmsf.cards import HAND_SIZE
from games.rules.protocol import Json

_MAX_FIGHTS = 400
"""Bounds the time that a move takes. One fight is simulated for each move and each guess."""
_MAX_GUESSES = 100
_MAX_TARGETS = 3


def choose_move(view: Json, rng: Random) -> Json:
    if move := character_move(view, rng):
        return move
    moves: list[Json] = [move for move in view["moves"] if move["do"] != "use"]
    if len(moves) == 1 and view["phase"] != "discard":
        return moves[0]
    memory = Memory(view)
    chances = WinChances(view, memory)
    if view["phase"] == "discard":
        return {**moves[0], "cards": _discards(view, chances)}

    tried = len(moves) * min(_MAX_TARGETS / len(memory.hands), 1)
    guesses = min(int(_MAX_FIGHTS / tried), _MAX_GUESSES)
    rivals = {seat: guess_hands(memory, seat, guesses, rng) for seat in memory.hands}
    weakest = sorted(rivals, key=lambda seat: rivals[seat].value)[:_MAX_TARGETS]
    moves = [move for move in moves if "target" not in move or move["target"] in weakest]
    return max(moves, key=lambda move: _win_chance_after(move, view, chances, rivals))


def _discards(view: Json, chances: WinChances) -> list[str]:
    hand = tuple(view["hand"])
    deck = view["deck_size"] - sum(HAND_SIZE - size for size in view["hand_sizes"])
    count, _ = chances.best_discard(chances.scores, hand, deck)
    return [card for _, card in rank_cards(hand)[:count]]


def _win_chance_after(
    move: Json, view: Json, chances: WinChances, rivals: dict[int, Rival]
) -> float:
    seat = move["target"] if "target" in move else view["live"]["owner"]
    fight, stack = Fight(chances, seat, view["deck_size"]), Stack().plus(view["fight_stack"])
    hand = without_all(tuple(view["hand"]), cards_of(move))
    if move["do"] == "yield":
        return fight.point(seat, hand, rivals[seat], stack)
    if move["do"] == "grapple":
        return fight.grapple(hand, rivals[seat], stack, is_mine=True)
    return fight.attack(attack_of(view, move), hand, rivals[seat], stack.plus(cards_of(move)))
