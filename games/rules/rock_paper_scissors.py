"""Rock, paper, scissors: how the rule book settles equal claims."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple, TypedDict

from games.rules.protocol import Illegal, Malformed

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


class Throw(TypedDict):
    seat: int
    sign: str


class Contest(NamedTuple):
    winner: int
    rounds: list[list[Throw]]
    """Empty when there was only one claim."""


def play(seats: Iterable[int], rng: Random) -> Contest:
    """Throw at random for the seats until one is left."""
    left = sorted(seats)
    rounds = []
    while len(left) > 1:
        throws = [Throw(seat=seat, sign=rng.choice(list(BEATS))) for seat in left]
        rounds.append(throws)
        left = _unbeaten_seats(throws)
    return Contest(left[0], rounds)


def winner_of(seats: Iterable[int], rounds: list[list[Throw]]) -> int:
    """Return the winner of recorded throws, or raise Illegal."""
    left = sorted(seats)
    for throws in rounds:
        if len(left) == 1 or sorted(throw["seat"] for throw in throws) != left:
            raise Illegal("Each round is thrown by exactly the seats that are still in it.")
        left = sorted(_unbeaten_seats(throws))
    if len(left) > 1:
        raise Illegal("The throws have to go on until one seat is left.")
    return left[0]


def read_rounds(data: object) -> list[list[Throw]]:
    if not isinstance(data, list) or not all(isinstance(throws, list) for throws in data):
        raise Malformed('"rounds" has to hold a list of throws for each round.')
    return [[_read_throw(throw) for throw in throws] for throws in data]


def _read_throw(data: object) -> Throw:
    match data:
        case {"seat": seat, "sign": str(sign)} if type(seat) is int and sign in BEATS:
            return Throw(seat=seat, sign=sign)
    raise Malformed('A throw has a "seat", and a "sign" that is rock, paper or scissors.')


def _unbeaten_seats(throws: list[Throw]) -> list[int]:
    signs = {throw["sign"] for throw in throws}
    # With one sign, or with all three, nobody is beaten.
    return [throw["seat"] for throw in throws if len(signs) != 2 or BEATS[throw["sign"]] in signs]
