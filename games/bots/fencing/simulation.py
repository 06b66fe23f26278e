"""Rebuild a state from a view, so that a bot can try moves with the engine's own rules."""

from games.rules.card_tuples import without
from games.rules.fencing.cards.card import Card
from games.rules.fencing.cards.parser import read_card
from games.rules.fencing.moves import SEATS, Play
from games.rules.fencing.setup import PARSED_BASE_SET
from games.rules.fencing.state import Fencer, LaidCard, State
from games.rules.protocol import Json

UNSEEN = ""
"""Stands for every card that the seat cannot see. It does nothing."""

_BLANK = Card(name="An unseen card", type="action")
BASE_CARDS = {name: card for name, (card, _) in PARSED_BASE_SET.items()}
_BASE_DATA = {name: face["data"] for name, (_, face) in PARSED_BASE_SET.items()}


def state_from_view(view: Json, me: int) -> State:
    cards = {UNSEEN: _BLANK} | read_faces(view["faces"])
    return State(
        cards=cards,
        faces={},
        fencers=tuple(_fencer(view, seat, is_me=seat == me) for seat in SEATS),
        directors=(*view["director"], *(UNSEEN,) * view["set_aside"]),
        turn=view["turn"],
        to_act=me,
        touches_to_win=view["points_to_win"],
        pile=tuple(
            LaidCard(at["seat"], at["card"], cards[at["card"]], at["on"]) for at in view["pile"]
        ),
        just_passed=view["pass_ends"],
        idle_turns=view["idle_turns"],
    )


def after_laying(before: State, move: Play) -> State:
    """Return the state with the card laid, but not ruled on. An unseen card stands for theirs."""
    state = before.copy()
    fencer, card = state.fencers[move.seat], state.cards[move.card]
    fencer.hand = without(fencer.hand, move.card if move.card in fencer.hand else UNSEEN)
    if card.type == "relic":
        fencer.relics += (move.card,)
    else:
        state.pile += (LaidCard(move.seat, move.card, card, move.on),)
    return state


def read_faces(faces: Json) -> dict[str, Card]:
    return {card: _read(card, face) for card, face in faces.items()}


def _read(card: str, face: Json) -> Card:
    if face["data"] == _BASE_DATA.get(card):
        return BASE_CARDS[card]
    return read_card({"name": face["name"], **face["data"]})


def _fencer(view: Json, seat: int, *, is_me: bool) -> Fencer:
    weapons = view["weapons"][seat]
    return Fencer(
        hand=tuple(view["hand"]) if is_me else (UNSEEN,) * view["hand_sizes"][seat],
        deck=(UNSEEN,) * view["deck_sizes"][seat],
        weapons=tuple(weapon["card"] for weapon in weapons),
        broken=frozenset(place for place, weapon in enumerate(weapons) if weapon["broken"]),
        relics=tuple(view["relics"][seat]),
        score=view["scores"][seat],
        penalties=view["penalties"][seat],
    )
