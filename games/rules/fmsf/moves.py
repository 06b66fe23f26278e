"""The moves, and their form in records."""

from dataclasses import dataclass

from games.rules.fmsf.cards import COPIES, LINES
from games.rules.json_fields import card_list, choice_field, int_field
from games.rules.protocol import Json, Malformed
from games.rules.rock_paper_scissors import Throw, read_rounds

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
    """A block. `line` and `target` describe the strike that the blocker makes in return."""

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
    """The shuffle after a Grapple, with the cards that each seat is dealt."""

    cards: tuple[tuple[str, ...], ...]
    seat: None = None

    def record(self) -> Json:
        return {"do": "deal", "cards": [list(share) for share in self.cards]}


@dataclass(slots=True)
class Pick:
    seat: int
    character: str

    def record(self) -> Json:
        return _record(self.seat, "pick", character=self.character)


@dataclass(slots=True)
class Decline:
    seat: int

    def record(self) -> Json:
        return _record(self.seat, "decline")


@dataclass(slots=True)
class Use:
    """The use of a Character's ability, with the choices that its effect offers."""

    seat: int
    character: str
    cards: tuple[str, ...] = ()
    """Cards given up from the hand."""
    target: int | None = None
    line: str | None = None
    take: str | None = None
    """The card to take from the Fight Stack."""
    victim: str | None = None
    """The rival's Character to discard."""

    def record(self) -> Json:
        choices = {
            "cards": list(self.cards) or None,
            "target": self.target,
            "line": self.line,
            "take": self.take,
            "victim": self.victim,
        }
        made = {name: choice for name, choice in choices.items() if choice is not None}
        return _record(self.seat, "use", character=self.character, **made)


@dataclass(slots=True)
class Throws:
    """Rock, paper, scissors between Characters that claim the same thing."""

    rounds: list[list[Throw]]
    seat: None = None

    def record(self) -> Json:
        return {"do": "throws", "rounds": self.rounds}


Move = Strike | Block | Press | Grapple | Yield | Discard | Deal | Pick | Decline | Use | Throws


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
        case "pick":
            return Pick(_seat(data), _slug(data))
        case "decline":
            return Decline(_seat(data))
        case "use":
            return _read_use(data)
        case "throws":
            return Throws(read_rounds(data.get("rounds")))
    raise Malformed(
        '"do" has to be strike, block, press, grapple, yield, discard or deal, '
        "or with Characters, pick, decline, use or throws."
    )


def _read_use(data: Json) -> Use:
    return Use(
        _seat(data),
        _slug(data),
        cards=_cards(data) if "cards" in data else (),
        target=_seat(data, "target") if "target" in data else None,
        line=_line(data) if "line" in data else None,
        take=_card(data, "take") if "take" in data else None,
        victim=_slug(data, "victim") if "victim" in data else None,
    )


def _record(seat: int, do: str, **details: object) -> Json:
    return {"seat": seat, "do": do, **details}


def _seat(data: Json, field: str = "seat") -> int:
    return int_field(data, field, _SEATS)


def _card(data: Json, field: str = "card") -> str:
    return choice_field(data, field, COPIES, "a card of this game")


def _slug(data: Json, field: str = "character") -> str:
    if not isinstance(slug := data.get(field), str):
        raise Malformed(f'"{field}" has to be the slug of a Character.')
    return slug


def _cards(data: Json) -> tuple[str, ...]:
    # Sorted, since their order means nothing: equal moves then have equal records.
    return tuple(sorted(card_list(data.get("cards"), "cards", COPIES)))


def _line(data: Json) -> str:
    return choice_field(data, "line", LINES, "high, side, low or diagonal")
