"""The basic game, rule by rule.

`apply` copies the state, and each rule below it changes that copy or raises Illegal. The advanced
game, in characters/, is built from the same steps.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Literal, assert_never

from games.rules.card_tuples import Cards, without
from games.rules.fmsf.cards import BLOCKS, GRAPPLE, HAND_SIZE, LINES, PRESSES, STRIKES
from games.rules.fmsf.moves import (
    Block,
    Deal,
    Decline,
    Discard,
    Grapple,
    Move,
    Pick,
    Press,
    Strike,
    Throws,
    Use,
    Yield,
)
from games.rules.fmsf.state import LiveStrike, State
from games.rules.protocol import Illegal

WRONG_PHASE_MESSAGES = {
    "lead": "There is no strike to answer yet.",
    "answer": "The live strike has to be answered first.",
    "deal": "The Grapple has to be dealt out first.",
    "discard": "Play goes on when everyone has discarded.",
    "over": "The game is over.",
    "pick": "Play goes on when the Characters have been picked.",
    "throws": "Rock, paper, scissors has to be thrown first.",
}


def start(*, deck: Cards, seats: int, first: int, points_to_win: int) -> State:
    state = State("lead", ((),) * seats, deck, (0,) * seats, points_to_win, leader=first)
    _fill_and_lead(state)
    return state


def apply(state: State, move: Move, rules: Callable[[State, Move], None]) -> State:
    if state.ended:
        raise Illegal(WRONG_PHASE_MESSAGES["over"])
    if move.seat is not None and move.seat >= len(state.hands):
        raise Illegal("This table has no such seat.")
    state = state.copy()
    rules(state, move)
    state.history += (move,)
    return state


def make_move(state: State, move: Move) -> None:
    match move:
        case Block():
            _block(state, move)
        case Discard():
            _discard(state, move)
        case Strike():
            _lead(state, move)
        case Yield():
            score(state, move)
            after_point(state)
        case Press():
            _press(state, move)
        case Grapple():
            grapple(state, move.seat, GRAPPLE)
        case Deal():
            deal(state, move)
            give_lead(state)
        case Pick() | Decline() | Use() | Throws():
            raise Illegal("There are no Characters at this table.")
        case _:
            assert_never(move)


def _lead(state: State, move: Strike) -> None:
    if state.phase != "lead":
        raise Illegal(WRONG_PHASE_MESSAGES[state.phase])
    if move.seat != state.leader:
        raise Illegal("It is not your lead.")
    if move.card not in STRIKES:
        raise Illegal("Lead with a Strike/Block card or a Wild.")
    if move.line not in STRIKES[move.card]:
        raise Illegal(f"That card has no {move.line} strike.")
    _make_live(state, LiveStrike(move.seat, move.target, move.line, move.card), (move.card,))


def _block(state: State, move: Block) -> None:
    live = strike_aimed_at(state, move.seat)
    if len(move.cards) != live.blocks_needed:
        raise Illegal(_wrong_block_count_message(live))
    striking_card = None
    for card in move.cards:
        if live.line not in BLOCKS.get(card, ()):
            raise Illegal(f"Only a {live.line} block or a Wild stops a {live.line} strike.")
        if move.line in STRIKES[card]:
            striking_card = card
    if striking_card is None:
        raise Illegal(f"The block has no {move.line} strike to answer with.")
    _make_live(state, LiveStrike(move.seat, move.target, move.line, striking_card), move.cards)


def _wrong_block_count_message(live: LiveStrike) -> str:
    if live.card in PRESSES:
        return "A Press takes two blocks." if live.blocks_needed == 2 else "This Press takes one."
    return "A strike takes one block." if live.blocks_needed == 1 else "This strike takes two."


def _press(state: State, move: Press) -> None:
    if state.phase not in ("lead", "answer"):
        raise Illegal(WRONG_PHASE_MESSAGES[state.phase])
    if move.card not in PRESSES:
        raise Illegal("That card is not a Press.")
    press = LiveStrike(move.seat, move.target, PRESSES[move.card], move.card, blocks_needed=2)
    _make_live(state, press, (move.card,))


def grapple(state: State, seat: int, card: str) -> None:
    strike_aimed_at(state, seat)
    take_from_hand(state, seat, (card,))
    state.spent += (card,)
    state.live = None
    state.leader = seat
    if state.deck:
        state.phase = "deal"
    else:
        end_game(state, "deck")


def deal(state: State, move: Deal) -> None:
    if state.phase != "deal":
        raise Illegal("Cards are dealt only after a Grapple.")
    if len(move.cards) != len(state.hands):
        raise Illegal("The deal needs a share for each seat.")
    if sorted(sum(move.cards, ())) != sorted(cards_to_deal(state)):
        raise Illegal("The deal has to hand out the Fight Stack and the deck's top card.")
    state.hands = tuple(hand + share for hand, share in zip(state.hands, move.cards, strict=True))
    if set(map(len, state.hands)) != {HAND_SIZE}:
        raise Illegal("The deal has to bring every hand to five.")
    state.deck = state.deck[1:]
    state.fight_stack = ()


def score(state: State, move: Yield) -> None:
    scorer = strike_aimed_at(state, move.seat).owner
    add_points(state, scorer, 1)
    clear_stack(state, scorer)


def add_points(state: State, seat: int, points: int) -> None:
    scores = list(state.scores)
    scores[seat] += points
    state.scores = tuple(scores)


def clear_stack(state: State, scorer: int) -> None:
    state.spent += state.fight_stack
    state.fight_stack = ()
    state.live = None
    state.leader = state.scorer = scorer


def after_point(state: State) -> None:
    if state.is_won():
        end_game(state, "points")
    elif state.cards_missing() > len(state.deck):
        end_game(state, "deck")
    else:
        state.phase = "discard"
        state.to_discard = tuple(seat for seat in state.seats if seat != state.scorer)


def _discard(state: State, move: Discard) -> None:
    if state.phase != "discard":
        raise Illegal("Cards are discarded only after a point.")
    if move.seat == state.scorer:
        raise Illegal("Whoever scored does not discard.")
    if move.seat not in state.to_discard:
        raise Illegal("You have already discarded.")
    take_from_hand(state, move.seat, move.cards)
    state.spent += move.cards
    state.to_discard = without(state.to_discard, move.seat)
    if state.to_discard:
        return
    if state.cards_missing() > len(state.deck):
        end_game(state, "deck")
    else:
        _fill_and_lead(state)


def cards_to_deal(state: State) -> Cards:
    """Return the cards that a Grapple shuffles together."""
    return (*state.fight_stack, state.deck[0])


def strike_aimed_at(state: State, seat: int) -> LiveStrike:
    """Return the live strike, or raise Illegal unless this seat has to answer it."""
    if state.live is None:
        raise Illegal(WRONG_PHASE_MESSAGES[state.phase])
    if state.live.target != seat:
        raise Illegal("That strike is not aimed at you.")
    return state.live


def _make_live(state: State, strike: LiveStrike, cards: Cards) -> None:
    if strike.target == strike.owner or strike.target >= len(state.hands):
        raise Illegal("Aim at another player at this table.")
    take_from_hand(state, strike.owner, cards)
    state.fight_stack += cards
    state.live = strike
    state.phase = "answer"


def take_from_hand(state: State, seat: int, cards: Cards) -> None:
    hands = list(state.hands)
    for card in cards:
        if card not in hands[seat]:
            raise Illegal("That card is not in your hand.")
        hands[seat] = without(hands[seat], card)
    state.hands = tuple(hands)


def _fill_and_lead(state: State) -> None:
    hands, drawn = list(state.hands), 0
    for seat in state.clockwise_from(state.leader):
        wanted = HAND_SIZE - len(hands[seat])
        hands[seat] += state.deck[drawn : drawn + wanted]
        drawn += wanted
    state.hands = tuple(hands)
    state.deck = state.deck[drawn:]
    give_lead(state)


def give_lead(state: State) -> None:
    # There are fewer Grapples than cards in hands, so this finds somebody.
    while state.hands[state.leader].count(GRAPPLE) == HAND_SIZE:
        state.leader = (state.leader + 1) % len(state.hands)
    state.phase = "lead"


def end_game(state: State, how: Literal["points", "deck"]) -> None:
    state.phase = "over"
    state.ended = how


def legal_moves(state: State, seat: int) -> list[Move]:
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
