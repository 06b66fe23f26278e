"""The seven moves, and their form in records."""

from dataclasses import dataclass

from games.rules.fmsf.cards import COPIES, LINES
from games.rules.protocol import Json, Malformed
from games.rules.reading import card_list, whole_number, word

SEAT_COUNTS = range(2, 9)
_SEATS = range(max(SEAT_COUNTS))


@dataclass(slots=True)
class Strike:
    seat: int
    card: str
    line: str
    target: int

    def record(self) -> Json:
        return _record(self.seat, "strike", card=self.card, line=self.line, target=self.target)


@dataclass(slots=True)
class Block:
    """`line` and `target` belong to the strike that the blocker makes in return."""

    seat: int
    cards: tuple[str, ...]
    line: str
    target: int

    def record(self) -> Json:
        cards = list(self.cards)
        return _record(self.seat, "block", cards=cards, line=self.line, target=self.target)


@dataclass(slots=True)
class Press:
    seat: int
    card: str
    target: int

    def record(self) -> Json:
        return _record(self.seat, "press", card=self.card, target=self.target)


@dataclass(slots=True)
class Grapple:
    seat: int

    def record(self) -> Json:
        return _record(self.seat, "grapple")


@dataclass(slots=True)
class Yield:
    seat: int

    def record(self) -> Json:
        return _record(self.seat, "yield")


@dataclass(slots=True)
class Discard:
    seat: int
    cards: tuple[str, ...]

    def record(self) -> Json:
        return _record(self.seat, "discard", cards=list(self.cards))


@dataclass(slots=True)
class Deal:
    """The shuffle after a Grapple: what each seat is dealt."""

    cards: tuple[tuple[str, ...], ...]
    seat: None = None

    def record(self) -> Json:
        return {"do": "deal", "cards": [list(share) for share in self.cards]}


Move = Strike | Block | Press | Grapple | Yield | Discard | Deal


def read_move(data: object) -> Move:
    if not isinstance(data, dict):
        raise Malformed("A move has to be a JSON object.")
    match data.get("do"):
        case "strike":
            return Strike(_seat(data), _card(data), _line(data), _seat(data, "target"))
        case "block":
            return Block(_seat(data), _cards(data), _line(data), _seat(data, "target"))
        case "press":
            return Press(_seat(data), _card(data), _seat(data, "target"))
        case "grapple":
            return Grapple(_seat(data))
        case "yield":
            return Yield(_seat(data))
        case "discard":
            return Discard(_seat(data), _cards(data))
        case "deal":
            if not isinstance(shares := data.get("cards"), list):
                raise Malformed('"cards" has to hold a list of cards for each seat.')
            return Deal(tuple(card_list(share, "cards", COPIES) for share in shares))
    raise Malformed('"do" has to be strike, block, press, grapple, yield, discard or deal.')


def _record(seat: int, do: str, **details: object) -> Json:
    return {"seat": seat, "do": do, **details}


def _seat(data: Json, field: str = "seat") -> int:
    return whole_number(data, field, _SEATS)


def _card(data: Json) -> str:
    return word(data, "card", COPIES, "a card of this game")


def _cards(data: Json) -> tuple[str, ...]:
    # Sorted, since their order means nothing: equal moves then have equal records.
    return tuple(sorted(card_list(data.get("cards"), "cards", COPIES)))


def _line(data: Json) -> str:
    return word(data, "line", LINES, "high, side, low or diagonal")
