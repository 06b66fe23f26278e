"""Shuffle two decks into a set-up, and start a bout from a set-up."""

import unicodedata
from collections.abc import Mapping, Sequence
from random import Random

from games.rules.card_tuples import Cards
from games.rules.fencing.base_set import BASE_SET, CORE
from games.rules.fencing.cards.card import Card
from games.rules.fencing.cards.card_text import face
from games.rules.fencing.cards.parser import read_card
from games.rules.fencing.cards.vocabulary import PLAY_TYPES
from games.rules.fencing.moves import SEATS
from games.rules.fencing.rules_in_force import RulesInForce
from games.rules.fencing.state import DIRECTOR_SIZE, TOUCHES_TO_WIN, Ending, Fencer, State
from games.rules.json_fields import card_list, int_field
from games.rules.protocol import Json, Malformed

_PRINTED_PARTS = ("name", "flavour", "art", "text")


def shuffle(kits: Sequence[Json], rng: Random) -> Json:
    kits = [kits[0], _rename_edited_cards(kits[1], kits[0])]
    carried = {card: data for kit in kits for card, data in kit["cards"].items()}
    known = BASE_SET | carried

    def shuffled(owners: Sequence[Json], *types: str) -> list[str]:
        cards = [
            card
            for kit in owners
            for card, count in sorted(kit["counts"].items())
            if known[card]["type"] in types
            for _ in range(count)
        ]
        rng.shuffle(cards)
        return cards

    used = sorted({card for kit in kits for card, count in kit["counts"].items() if count})
    return {
        "decks": [shuffled([kit], *PLAY_TYPES) for kit in kits],
        "directors": shuffled(kits, "director"),
        "weapons": [shuffled([kit], "weapon") for kit in kits],
        "cards": {
            card: {**known[card], "text": _parse_card(card, known[card])[1]["text"]}
            for card in used
            if card not in CORE or known[card] != BASE_SET[card]
        },
    }


def _rename_edited_cards(kit: Json, other: Json) -> Json:
    """Give a new id to each card that was edited between the two seats' sitting down."""
    edited = {card for card, data in kit["cards"].items() if other["cards"].get(card, data) != data}
    return {
        part: {f"{card}~" if card in edited else card: value for card, value in kit[part].items()}
        for part in ("counts", "cards")
    }


def start(setup: Json) -> State:
    read = PARSED_BASE_SET | _carried_cards(setup.get("cards", {}))
    cards = {name: card for name, (card, _) in read.items()}
    decks = _cards_by_seat(setup, "decks", cards, *PLAY_TYPES)
    weapons = _cards_by_seat(setup, "weapons", cards, "weapon")
    directors = _cards_of_type(setup.get("directors"), "directors", cards, "director")
    if len(directors) < DIRECTOR_SIZE:
        raise Malformed(f'"directors" has to hold at least {DIRECTOR_SIZE} cards.')
    first, shown = _first_turn(decks, cards)
    state = State(
        cards=cards,
        faces={name: printed for name, (_, printed) in read.items()},
        fencers=tuple(Fencer((), decks[seat], weapons[seat]) for seat in SEATS),
        directors=directors,
        turn=first,
        to_act=first,
        touches_to_win=int_field(setup, "to", range(1, 100)) if "to" in setup else TOUCHES_TO_WIN,
        first=first,
        shown=shown,
    )
    armed = tuple(seat for seat in SEATS if weapons[seat])
    if not armed:
        raise Malformed('"weapons" has to hold a weapon for at least one seat.')
    if len(armed) == 1:
        state.ending = Ending("weapons", armed)
    else:
        for seat, fencer in enumerate(state.fencers):
            fencer.draw_up_to(RulesInForce(state, seat).hand_size)
    return state


def _first_turn(decks: list[Cards], cards: Mapping[str, Card]) -> tuple[int, tuple[Cards, ...]]:
    """Return the seat whose bottom card is first in the alphabet, and the cards shown."""
    shown: tuple[Cards, ...] = ()
    for pair in zip(*map(reversed, decks), strict=False):
        shown += (pair,)
        left, right = (_dictionary_key(cards[card].name) for card in pair)
        if left != right:
            return (0 if left < right else 1), shown
    return 0, shown


def _dictionary_key(name: str) -> str:
    """Return a sort key that ignores case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def _cards_by_seat(setup: Json, field: str, cards: Mapping[str, Card], *types: str) -> list[Cards]:
    lists = setup.get(field)
    if not isinstance(lists, list) or len(lists) != len(SEATS):
        raise Malformed(f'"{field}" has to be two lists of cards, one for each seat.')
    return [_cards_of_type(each, field, cards, *types) for each in lists]


def _cards_of_type(value: object, field: str, cards: Mapping[str, Card], *types: str) -> Cards:
    listed = card_list(value, field, cards)
    for card in listed:
        if cards[card].type not in types:
            raise Malformed(f'"{field}" holds {cards[card].name}, which does not belong there.')
    return listed


def _carried_cards(carried: object) -> dict[str, tuple[Card, Json]]:
    if not isinstance(carried, dict) or "" in carried:
        raise Malformed('"cards" has to be a JSON object that gives each card under its id.')
    read = {}
    for card, data in carried.items():
        try:
            read[card] = _parse_card(card, data)
        except Malformed as problem:
            raise Malformed(f'"cards" holds one that cannot be played. {problem}') from problem
    return read


def _parse_card(card: str, data: object) -> tuple[Card, Json]:
    """Return a card and its face. Most are the base set's, which are parsed only once."""
    if isinstance(data, dict) and card in PARSED_BASE_SET:
        base = PARSED_BASE_SET[card]
        if data in (BASE_SET[card], {**BASE_SET[card], "text": base[1]["text"]}):
            return base
    return _card_and_face(data)


def _card_and_face(data: object) -> tuple[Card, Json]:
    card = read_card(data)
    assert isinstance(data, dict)
    played = {part: value for part, value in data.items() if part not in _PRINTED_PARTS}
    return card, {**face(data), "data": played}


PARSED_BASE_SET = {card: _card_and_face(data) for card, data in BASE_SET.items()}
