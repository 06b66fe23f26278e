"""The limits on a deck. They apply when it is brought to a table, never in a replay."""

from collections.abc import Iterator, Mapping

from games.rules.fencing.cards.vocabulary import PLAY_TYPES
from games.rules.protocol import Json

PLAY_CARDS = range(40, 61)
DIRECTORS = range(3, 7)
WEAPONS = range(3, 6)
MIN_OPENERS = 12
"""Attacks that can open an exchange."""
MAX_DIRTY_TRICKS = 15
MAX_RELICS = 4
MAX_COPIES = 3
MAX_DIRECTOR_COPIES = 1
STAPLES = ("lunge", "parry", "riposte")
MAX_STAPLE_COPIES = 12


def max_copies(card: str, data: Json) -> int:
    if card in STAPLES:
        return MAX_STAPLE_COPIES
    return MAX_DIRECTOR_COPIES if data["type"] == "director" else MAX_COPIES


def problems(counts: Mapping[str, int], cards: Mapping[str, Json]) -> list[str]:
    """List everything that is wrong with a deck, given the data of the cards that it may use."""
    held = {card: count for card, count in counts.items() if count > 0 and card in cards}

    def total(*types: str) -> int:
        return sum(count for card, count in held.items() if cards[card]["type"] in types)

    openers = sum(count for card, count in held.items() if _is_opening_attack(cards[card]))
    return [
        *_count_problems("play cards", total(*PLAY_TYPES), PLAY_CARDS[0], PLAY_CARDS[-1]),
        *_count_problems("Directors", total("director"), DIRECTORS[0], DIRECTORS[-1]),
        *_count_problems("weapons", total("weapon"), WEAPONS[0], WEAPONS[-1]),
        *_count_problems("attacks that can open", openers, fewest=MIN_OPENERS),
        *_count_problems("Dirty Tricks", total("dirty-trick"), most=MAX_DIRTY_TRICKS),
        *_count_problems("Relics", total("relic"), most=MAX_RELICS),
        *(
            problem
            for card, count in counts.items()
            for problem in _copy_problems(card, count, cards)
        ),
    ]


def _is_opening_attack(data: Json) -> bool:
    return bool(data.get("opens") and data.get("attack"))


def _count_problems(
    what: str, held: int, fewest: int = 0, most: int | None = None
) -> Iterator[str]:
    if held < fewest:
        yield f"A deck needs at least {fewest} {what}, and this has {held}. Add {fewest - held}."
    if most is not None and held > most:
        yield f"A deck may have at most {most} {what}, and this has {held}. Take out {held - most}."


def _copy_problems(card: str, count: int, cards: Mapping[str, Json]) -> Iterator[str]:
    if card not in cards:
        if count:
            yield f"“{card}” is not a card that this deck can use. Take it out."
    elif count < 0:
        yield f"A deck cannot have fewer than no copies of {cards[card]['name']}."
    else:
        most = max_copies(card, cards[card])
        copies = "copy" if most == 1 else "copies"
        yield from _count_problems(f"{copies} of {cards[card]['name']}", count, most=most)
