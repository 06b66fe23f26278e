"""The moves that a seat may make in the basic game."""

from collections.abc import Iterator
from itertools import combinations

from games.rules.fmsf.cards import BLOCKS, GRAPPLE, LINES, PRESSES, STRIKES
from games.rules.fmsf.moves import Block, Discard, Grapple, Move, Press, Strike, Yield
from games.rules.fmsf.state import LiveStrike, State


def basic_legal_moves(state: State, seat: int) -> list[Move]:
    """List each legal move once. The empty discard stands for every possible discard."""
    if seat in state.to_discard:
        return [Discard(seat, ())]
    if state.phase not in ("lead", "answer"):
        return []

    hand = sorted(state.hands[seat])
    kinds = dict.fromkeys(hand)
    targets = state.clockwise_from(seat)[1:]
    moves: list[Move] = []
    if state.phase == "lead" and seat == state.leader:
        moves += [
            Strike(seat, card, line, target)
            for card in kinds
            for line in STRIKES.get(card, ())
            for target in targets
        ]
    if state.live and state.live.target == seat:
        moves += _answers(state.live, hand, targets)
    moves += [Press(seat, card, target) for card in kinds if card in PRESSES for target in targets]
    return moves


def _answers(live: LiveStrike, hand: list[str], targets: list[int]) -> Iterator[Move]:
    blockers = [card for card in hand if live.line in BLOCKS.get(card, ())]
    for cards in dict.fromkeys(combinations(blockers, live.blocks_needed)):
        for line in LINES:
            if any(line in STRIKES[card] for card in cards):
                yield from (Block(live.target, cards, line, target) for target in targets)
    if GRAPPLE in hand:
        yield Grapple(live.target)
    yield Yield(live.target)
