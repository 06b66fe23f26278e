"""Read matches and their seats as light tuples, so that a long history is cheap to total."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from games.models import ABORTED, Departure, Match, Seat
from games.profiles.players import Opponent


class SeatRow(NamedTuple):
    user_id: int | None
    opponent: Opponent
    departure: str


class MatchRow(NamedTuple):
    """A match, or one of its sudden deaths."""

    id: str
    settles: str | None
    game: str
    private: bool
    rated: bool
    ended_at: datetime | None
    ending: str
    winners: list[int]
    scores: list[int]
    seats: list[SeatRow]

    @property
    def is_hidden(self) -> bool:
        """Whether profiles show it only to its own players. A rated match is shown to everybody."""
        return self.private and not self.rated

    def seat_of(self, user_id: int | None) -> int | None:
        users = [seat.user_id for seat in self.seats]
        return users.index(user_id) if user_id and user_id in users else None


def match_rows_of(user_id: int, match_ids: Collection[str]) -> list[MatchRow]:
    """Read these matches of a player's and their sudden deaths, the latest first.

    Those that do not count are left out. A sudden death that is still being played is included.
    """
    # Not a join, from which a database might begin with all the player's seats.
    is_seated = Exists(Seat.objects.filter(match=OuterRef("pk"), user=user_id))
    matches = Match.objects.filter(
        is_seated,
        Q(status=Match.Status.OVER) | Q(settles__isnull=False),
        guided=False,
        pk__in=_with_sudden_deaths(match_ids),
    ).exclude(ending__in=[ABORTED, Departure.NO_SHOW])
    rows = list(matches.order_by("-ended_at", "pk").values_list(*MatchRow._fields[:-1]))

    seats = defaultdict(list)
    seat_rows = Seat.objects.filter(match__in=[row[0] for row in rows]).values_list(
        "match", "user", "user__username", "user__is_active", "bot", "departure"
    )
    for match_id, player_id, name, is_active, bot, departure in seat_rows:
        if is_active:
            opponent = Opponent(name, player_id)
        else:
            opponent = Opponent.bot_of(bot) if bot and not (player_id or departure) else Opponent()
        seats[match_id].append(SeatRow(player_id, opponent, departure))
    return [MatchRow._make((*row, seats[row[0]])) for row in rows]


def _with_sudden_deaths(match_ids: Collection[str]) -> set[str]:
    found = latest = set(match_ids)
    while latest:
        sudden_deaths = (
            Match.objects.filter(settles__in=latest).order_by().values_list("pk", flat=True)
        )
        latest = set(sudden_deaths) - found
        found = found | latest
    return found
