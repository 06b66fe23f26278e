"""The bare facts of a player's matches and sudden deaths, light enough to read them all."""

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
    sitters: list[SeatRow]

    @property
    def is_hidden(self) -> bool:
        """Whether profiles show it only to its own players. A rated match is shown to everybody."""
        return self.private and not self.rated

    def seat_of(self, user_id: int | None) -> int | None:
        users = [sitter.user_id for sitter in self.sitters]
        return users.index(user_id) if user_id and user_id in users else None


def match_rows_of(user_id: int, *, among: Collection[str] | None = None) -> list[MatchRow]:
    """Those that count, the latest first, and any sudden death that is still being played."""
    matches = Match.objects.filter(
        Q(status=Match.Status.OVER) | Q(settles__isnull=False), guided=False
    ).exclude(ending__in=[ABORTED, Departure.NO_SHOW])
    if among is None:
        matches = matches.filter(seats__user_id=user_id)
    else:
        # Not a join, from which a database might begin with all the player's seats.
        is_seated = Exists(Seat.objects.filter(match=OuterRef("pk"), user=user_id))
        matches = matches.filter(is_seated, pk__in=_with_sudden_deaths(among))
    rows = list(matches.order_by("-ended_at", "pk").values_list(*MatchRow._fields[:-1]))

    sitters = defaultdict(list)
    seats = Seat.objects.filter(
        match__in=matches if among is None else [row[0] for row in rows]
    ).values_list("match", "user", "user__username", "user__is_active", "bot", "departure")
    for match_id, sitter_id, name, is_active, bot, departure in seats:
        if is_active:
            opponent = Opponent(name, sitter_id)
        else:
            opponent = Opponent.bot_of(bot) if bot and not (sitter_id or departure) else Opponent()
        sitters[match_id].append(SeatRow(sitter_id, opponent, departure))
    return [MatchRow._make((*row, sitters[row[0]])) for row in rows]


def _with_sudden_deaths(match_ids: Collection[str]) -> set[str]:
    found = latest = set(match_ids)
    while latest:
        sequels = Match.objects.filter(settles__in=latest).order_by().values_list("pk", flat=True)
        latest = set(sequels) - found
        found = found | latest
    return found
