"""A turn: open an exchange, put a Relic into play, or discard. Then both draw."""

from collections import Counter

from games.rules.card_tuples import without
from games.rules.fencing import exchange
from games.rules.fencing.cards.card import Card
from games.rules.fencing.director import Ruling
from games.rules.fencing.legal_moves import PlayChecker
from games.rules.fencing.moves import SEATS, Discard, Move, Pass, Play
from games.rules.fencing.rules_in_force import RulesInForce
from games.rules.fencing.state import Ending, LaidCard, State, opponent
from games.rules.protocol import Illegal

MAX_DISCARDS = 4
MAX_IDLE_TURNS = 4


def apply(state: State, move: Move) -> State:
    if state.ending:
        raise Illegal("The bout is over.")
    if move.seat != state.to_act:
        raise Illegal(f"It is your opponent's {'go' if state.pile else 'turn'}.")
    state = state.copy()
    state.history += (move,)
    match move:
        case Play():
            _play(state, move)
        case Pass():
            _pass(state)
        case Discard():
            _end_turn(discard(state, move))
    return state


def _play(state: State, move: Play) -> None:
    fencer = state.fencers[move.seat]
    if move.card not in fencer.hand:
        raise Illegal("You do not hold that card.")
    card = state.cards[move.card]
    if objection := PlayChecker(state, move.seat).objection(card, move.on):
        raise Illegal(objection)
    fencer.hand = without(fencer.hand, move.card)
    state.idle_turns = 0
    if card.type == "relic":
        _put_into_play(state, move.seat, move.card)
        _end_turn(Ruling(state))
    else:
        state.pile += (LaidCard(move.seat, move.card, card, move.on),)
        state.just_passed = False
        state.to_act = opponent(move.seat)


def _put_into_play(state: State, seat: int, relic: str) -> None:
    if _is_priority(state.cards[relic]):
        for fencer in state.fencers:
            for old in fencer.relics:
                if _is_priority(state.cards[old]):
                    fencer.discard_relic(old)
    state.fencers[seat].relics += (relic,)


def _is_priority(card: Card) -> bool:
    return any(rule.rule == "priority" for rule in card.rules)


def _pass(state: State) -> None:
    """Pass. A seat is asked even if it holds no answer, so being asked gives nothing away."""
    if not state.pile:
        raise Illegal("There is no exchange to pass in. To do nothing, discard no cards.")
    if not state.just_passed:
        state.just_passed = True
        state.to_act = opponent(state.to_act)
        return
    ruling = exchange.resolve(state)
    state.call = ruling.call()
    for laid in state.pile:
        state.fencers[laid.seat].discards += (laid.id,)
    state.pile, state.just_passed = (), False
    _end_turn(ruling)


def discard(state: State, move: Discard) -> Ruling:
    """Apply a discard turn to the given state, up to the drawing."""
    fencer = state.fencers[move.seat]
    if state.pile:
        raise Illegal("You cannot discard during an exchange. Lay a card, or pass.")
    if len(move.cards) > MAX_DISCARDS:
        raise Illegal(f"You may discard {MAX_DISCARDS} cards at most.")
    if Counter(move.cards) - Counter(fencer.hand):
        raise Illegal("You can discard only cards that you hold.")
    fencer.discard(move.cards)
    state.idle_turns = 0 if move.cards else state.idle_turns + 1
    ruling = Ruling(state)
    for source, rule in ruling.rules[move.seat].every("passivity"):
        if len(move.cards) < rule.number:
            ruling.penalise(move.seat, source)
            state.call = ruling.call()
            break
    return ruling


def _end_turn(ruling: Ruling) -> None:
    state = ruling.state
    if state.ending:
        return
    for seat, fencer in enumerate(state.fencers):
        fencer.draw_up_to(RulesInForce(state, seat).hand_size + ruling.extra_cards[seat])
    state.turn = state.to_act = ruling.next_turn
    if state.idle_turns == MAX_IDLE_TURNS or not all(fencer.deck for fencer in state.fencers):
        state.ending = _ending_at_time(state)


def _ending_at_time(state: State) -> Ending:
    """Decide a bout that has run to time. Sudden death after a draw is a bout of its own."""
    left, right = state.scores
    if left != right:
        return Ending("time", (0 if left > right else 1,))
    for seat in SEATS:
        if RulesInForce(state, seat).source("priority"):
            return Ending("priority", (seat,))
    return Ending("draw", tuple(SEATS))
