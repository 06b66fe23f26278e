"""What each ability's effect does, and when it applies.

No effect changes the number of cards in the hands and the Fight Stack together, or takes a hand
above five. So the deal after a Grapple always comes out even.
"""

from binder.abilities.parser import Ability
from games.rules.card_tuples import Cards, without
from games.rules.fmsf import basic_game
from games.rules.fmsf.cards import GRAPPLE, HAND_SIZE, PRESSES, WILD
from games.rules.fmsf.characters import fight_endings
from games.rules.fmsf.characters.cast import FiredAbility
from games.rules.fmsf.moves import Use
from games.rules.fmsf.state import LiveStrike, State

Detail = str | int | None
"""What the whole table learns of an effect's outcome."""

_SPECIAL_CARDS = {"wild": (WILD,), "grapple": (GRAPPLE,), "press": tuple(PRESSES)}


def fire(state: State, use: Use, ability: Ability) -> None:
    picked = state.cast.find(use.character)
    spent = picked._replace(used=picked.used + 1, discarded=ability.limit == "discard")
    state.cast = state.cast.replacing(spent)
    detail = _apply_effect(state, use, ability)
    fired = FiredAbility(
        len(state.history), use.seat, use.character, ability.effect, use.target, detail
    )
    state.cast = state.cast._replace(fired=(*state.cast.fired, fired))


def _apply_effect(state: State, use: Use, ability: Ability) -> Detail:
    match ability.effect:
        case "bonus":
            basic_game.add_points(state, use.seat, 1)
        case "rob":
            basic_game.add_points(state, _rival(use), -1)
        case "lead":
            state.leader = use.seat
        case "heavy":
            state.live = _live(state)._replace(blocks_needed=2)
        case "steady":
            state.live = _live(state)._replace(blocks_needed=1)
        case "pin":
            state.cast = state.cast._replace(pinned=True)
        case "draw":
            return _draw(state, use, ability)
        case "peek":
            open_hands = (*state.cast.open_hands, (use.seat, _rival(use)))
            state.cast = state.cast._replace(open_hands=open_hands)
        case "swap":
            return _swap(state, use)
        case "fetch":
            return _fetch(state, use, ability)
        case "steal":
            return _steal(state, use)
        case "banish":
            state.cast = state.cast.replacing(state.cast.find(use.victim)._replace(discarded=True))
            return use.victim
        case "salvage" if use.take:
            state.fight_stack = without(state.fight_stack, use.take)
            _give(state, use.seat, (use.take,))
            return use.take
        case "deflect":
            state.live = _live(state)._replace(owner=use.seat, target=_rival(use))
        case "bend" if use.line:
            state.live = _live(state)._replace(line=use.line)
            return use.line
        case "wrestle":
            fight_endings.grapple(state, use.seat, use.cards[0])
        case "truce":
            fight_endings.truce(state, use.seat)
        case _:
            raise AssertionError(f"No rule for {ability.effect} with {use}.")
    return None


def has_effect(state: State, use: Use, ability: Ability) -> bool:
    """Say whether a use would change anything. To leak nothing, it reads only public facts."""
    match ability.effect:
        case "rob":
            return state.scores[_rival(use)] > 0
        case "peek":
            return (use.seat, use.target) not in state.cast.open_hands
        case "draw":
            return _room_to_draw(state, use.seat) > 0
        case "swap":
            return len(use.cards) <= len(state.deck)
        case "fetch":
            return bool(state.deck)
        case "salvage":
            return len(state.hands[use.seat]) < HAND_SIZE
        case "wrestle":
            return not state.cast.pinned
    return True


def cards_under_strike(state: State) -> Cards:
    return without(state.fight_stack, _live(state).card)


def _draw(state: State, use: Use, ability: Ability) -> Detail:
    """Draw cards. The same number of the Fight Stack's oldest cards leave the game."""
    count = min(ability.number, _room_to_draw(state, use.seat))
    _give(state, use.seat, state.deck[:count])
    state.deck = state.deck[count:]
    under = cards_under_strike(state)
    state.spent += under[:count]
    state.fight_stack = (*under[count:], _live(state).card)
    return count


def _swap(state: State, use: Use) -> Detail:
    count = len(use.cards)
    basic_game.take_from_hand(state, use.seat, use.cards)
    _give(state, use.seat, state.deck[:count])
    state.deck = state.deck[count:] + use.cards
    return count


def _fetch(state: State, use: Use, ability: Ability) -> Detail:
    prize = next((card for card in state.deck if card in _SPECIAL_CARDS[ability.prize]), None)
    if prize:
        basic_game.take_from_hand(state, use.seat, use.cards)
        _give(state, use.seat, (prize,))
        state.deck = without(state.deck, prize) + use.cards
    return prize and ability.prize


def _steal(state: State, use: Use) -> Detail:
    """Trade a card for the rival's Wild, or else their Grapple, or else their Press."""
    for name, cards in _SPECIAL_CARDS.items():
        if loot := next((card for card in cards if card in state.hands[_rival(use)]), None):
            basic_game.take_from_hand(state, use.seat, use.cards)
            basic_game.take_from_hand(state, _rival(use), (loot,))
            _give(state, use.seat, (loot,))
            _give(state, _rival(use), use.cards)
            return name
    return None


def _room_to_draw(state: State, seat: int) -> int:
    return min(HAND_SIZE - len(state.hands[seat]), len(state.deck), len(cards_under_strike(state)))


def _give(state: State, seat: int, cards: Cards) -> None:
    state.hands = tuple(hand + cards if n == seat else hand for n, hand in enumerate(state.hands))


def _live(state: State) -> LiveStrike:
    assert state.live, "The vocabulary allows this effect only while a strike is live."
    return state.live


def _rival(use: Use) -> int:
    assert use.target is not None
    return use.target


def conditions_hold(ability: Ability, seat: int, line: str, scores: tuple[int, ...]) -> bool:
    """Check an ability's conditions: a given line, and only while losing."""
    is_losing = scores[seat] < max(scores)
    return ability.line in ("", line) and (is_losing or not ability.losing)
