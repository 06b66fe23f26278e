"""Who sits where at one table."""

from collections.abc import Iterable, Iterator, Mapping

from games.models import Seat
from games.rules.protocol import Json


class Seating(Mapping[int, Seat]):
    """The taken seats, by number. It never changes, so what every move asks of it is kept."""

    __slots__ = ("_numbers", "_players", "_seats", "absent", "people")

    def __init__(self, seats: Iterable[Seat] = ()) -> None:
        self._seats = dict(sorted({seat.number: seat for seat in seats}.items()))
        self.people = [seat for seat in self._seats.values() if not seat.bot]
        """The seats that no bot plays."""
        self.absent = [seat for seat in self.people if not seat.arrived]
        self._numbers: dict[int | None, int] | None = None
        self._players: list[Json | None] | None = None

    def __getitem__(self, number: int) -> Seat:
        return self._seats[number]

    def __iter__(self) -> Iterator[int]:
        return iter(self._seats)

    def __len__(self) -> int:
        return len(self._seats)

    def number_of(self, user_id: int | None) -> int | None:
        """Return the number of the seat that this user plays, if their account is switched on."""
        if self._numbers is None:
            active = [seat for seat in self.people if seat.user and seat.user.is_active]
            self._numbers = {seat.user_id: seat.number for seat in active}
        return self._numbers.get(user_id)

    def players(self, seat_count: int) -> list[Json | None]:
        """Return the `players` of a view."""
        if self._players is None:
            self._players = [_player(self.get(number)) for number in range(seat_count)]
        return self._players


def _player(seat: Seat | None) -> Json | None:
    if seat is None:
        return None
    return {
        "id": seat.user_id,
        "name": str(seat),
        "bot": seat.bot or None,
        "departure": seat.departure or None,
    }
