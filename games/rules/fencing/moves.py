"""The moves, and their form in records."""

from dataclasses import dataclass

from games.rules.json_fields import choice_field, int_field
from games.rules.protocol import Json, Malformed

SEATS = range(2)


@dataclass(slots=True)
class Play:
    seat: int
    card: str
    on: int | None = None
    """A place in the Play Pile. None to open an exchange, or to put a Relic into play."""

    def record(self) -> Json:
        record = {"seat": self.seat, "do": "play", "card": self.card}
        return record if self.on is None else {**record, "on": self.on}


@dataclass(slots=True)
class Pass:
    seat: int

    def record(self) -> Json:
        return {"seat": self.seat, "do": "pass"}


@dataclass(slots=True)
class Discard:
    seat: int
    cards: tuple[str, ...]

    def record(self) -> Json:
        return {"seat": self.seat, "do": "discard", "cards": list(self.cards)}


Move = Play | Pass | Discard


def read_move(data: object) -> Move:
    if not isinstance(data, dict):
        raise Malformed("A move has to be a JSON object.")
    do = choice_field(data, "do", ("play", "pass", "discard"), "play, pass or discard")
    seat = int_field(data, "seat", SEATS)
    if do == "pass":
        return Pass(seat)
    if do == "discard":
        cards = data.get("cards")
        if not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
            raise Malformed('"cards" has to be a list of cards.')
        return Discard(seat, tuple(sorted(cards)))
    card, on = data.get("card"), data.get("on")
    if not isinstance(card, str):
        raise Malformed('"card" has to be a card.')
    if on is not None and (type(on) is not int or on < 0):
        raise Malformed('"on" has to be a place in the Play Pile, counted from 0.')
    return Play(seat, card, on)
