"""The card effects that are applied after the touch.

An event never depends on a hidden card, because the view uses the same events to preview what would
happen if both passed. Cards move only from draw pile to hand to discards, so every bout ends.
"""

from games.rules.card_tuples import Cards, without
from games.rules.fencing.cards.card import Effect
from games.rules.fencing.director import Ruling
from games.rules.fencing.state import DIRECTOR_SIZE, Event, State, opponent


def apply_effect(ruling: Ruling, seat: int, card: str, effect: Effect) -> None:
    state, rival = ruling.state, opponent(seat)
    you, they = state.fencers[seat], state.fencers[rival]
    affected, about = seat, ""
    match effect.do:
        case "extra-touch":
            ruling.give_touch(seat)
        case "annul" if they.score:
            they.score -= 1
            affected = rival
        case "pardon" if you.penalties:
            you.penalties -= 1
        case "break" | "break-own":
            ruling.break_weapon(rival if effect.do == "break" else seat, card)
            return
        case "mend" if you.broken:
            about = you.weapons[min(you.broken)]
            you.broken -= {min(you.broken)}
        case "new-director":
            state.directors = _rotate(state.directors, DIRECTOR_SIZE)
        case "nudge-director":
            state.directors = _rotate(state.directors, 1)
        case "confiscate" if they.relics:
            affected, about = rival, they.relics[0]
            they.discard_relic(about)
        case "draw":
            ruling.extra_cards[seat] += effect.number
        case "fetch":
            for found in _first_of_kind(effect.kind, you.deck, state):
                you.deck, you.hand = without(you.deck, found), (*you.hand, found)
        case "rattle":
            they.discard(they.hand[: effect.number])
            affected = rival
        case "tire":
            you.discard(you.hand[: effect.number])
        case "disarm":
            they.discard(_first_of_kind(effect.kind, they.hand, state))
            affected = rival
        case "stall":
            you.discards += you.deck[: effect.number]
            you.deck = you.deck[effect.number :]
        case "go-again":
            ruling.next_turn = seat
        case "use-up" if card in you.relics:
            you.discard_relic(card)
        case _:
            return
    ruling.events.append(Event(effect.do, affected, card, about, effect.number, effect.kind))


def _rotate(directors: Cards, count: int) -> Cards:
    """Put the first few Director cards, in order, under the set-aside ones."""
    return directors[count:] + directors[:count]


def _first_of_kind(kind: str, cards: Cards, state: State) -> Cards:
    """Return the first card of that kind as a tuple of one, or an empty tuple."""
    return next(((card,) for card in cards if kind in state.cards[card].kinds), ())
