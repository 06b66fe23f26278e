"""Query a player's totals, opponents and matches, a page at a time."""

from typing import Any, NamedTuple

from django.db.models import Case, Exists, F, Max, OuterRef, Q, QuerySet, Sum, When

from fmsf_site.core.pagination import LazyList
from games.models import Departure, RunningTotal, Seat
from games.profiles.history import PlayedMatch, history_of
from games.profiles.players import FORMER_KEY, Opponent
from games.profiles.totals import update_totals
from games.rules.registry import ENGINES

_SUMS = {"wins": Sum("won"), "draws": Sum("drawn"), "losses": Sum("lost")}


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0


class PlayerStats:
    """A player's results, as far as one viewer may see them.

    In the filters, an empty `game` means all games, and `opponent` is an `Opponent.key`.
    """

    def __init__(self, user_id: int, *, viewer_id: int | None) -> None:
        self.user_id, self.viewer_id = user_id, viewer_id
        update_totals(user_id)

    def by_game(self) -> dict[str, Tally]:
        rows = self._totals().filter(is_overall=True).values("game").annotate(**_SUMS)
        found = {row["game"]: _tally(row) for row in rows}
        return {game: found.get(game, Tally()) for game in ENGINES}

    def by_opponent(
        self, *, game: str = "", opponent: str = ""
    ) -> LazyList[tuple[Opponent, Tally]]:
        """Return each opponent's tally: the most often met first, then the most recently met."""
        totals = self._totals(game).filter(is_overall=False)
        if opponent:
            totals = totals.filter(_opponent_filter(opponent, person="rival"))
        named = Case(When(rival__is_active=True, then="rival"))
        rows = totals.annotate(named=named).values("named", "bot")
        ranked = rows.annotate(**_SUMS, name=Max("rival__username"), latest=Max("last_at"))
        ranked = ranked.order_by(-F("wins") - F("draws") - F("losses"), "-latest", "named", "bot")
        return LazyList(
            count=rows.distinct().count,
            read=lambda page: [(_opponent(row), _tally(row)) for row in ranked[page]],
        )

    def matches(self, *, game: str = "", opponent: str = "") -> LazyList[PlayedMatch]:
        """Return the matches that the viewer may see, the latest first."""
        seats = Seat.objects.filter(user=self.user_id, listed_at__isnull=False)
        at_the_table = Seat.objects.filter(match=OuterRef("match"))
        if self.viewer_id != self.user_id:
            was_there = Exists(at_the_table.filter(user__in=[self.viewer_id]))
            seats = seats.filter(Q(match__private=False) | Q(match__rated=True) | was_there)
        if game:
            seats = seats.filter(match__game=game)
        if opponent:
            seats = seats.filter(Exists(self._seats_of(opponent, at_the_table)))
        ids = seats.order_by("-listed_at", "match_id").values_list("match", flat=True)

        def count() -> int:
            if opponent == FORMER_KEY:  # Two of them may have been at one table.
                return seats.count()
            which = _opponent_filter(opponent, person="rival") if opponent else Q()
            totals = self._totals(game).filter(which, is_overall=not opponent)
            return int(totals.aggregate(all=Sum(F("won") + F("drawn") + F("lost")))["all"] or 0)

        return LazyList(count=count, read=lambda page: history_of(self.user_id, list(ids[page])))

    def _totals(self, game: str = "") -> QuerySet[RunningTotal]:
        visible = Q(audience=None) | Q(audience=self.viewer_id)
        totals = RunningTotal.objects.filter(visible, player=self.user_id)
        return totals.filter(game=game) if game else totals

    def _seats_of(self, opponent: str, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        came = seats.exclude(user=self.user_id).exclude(departure=Departure.NO_SHOW)
        is_bot = Q(user=None, departure="") & ~Q(bot="")
        if opponent == FORMER_KEY:
            return came.exclude(is_bot).exclude(user__is_active=True)
        fitting = came.filter(_opponent_filter(opponent, person="user"))
        return fitting if _is_an_id(opponent) else fitting.filter(is_bot)


def _is_an_id(key: str) -> bool:
    return key.isascii() and key.isdigit() and len(key) < 19


def _opponent_filter(key: str, *, person: str) -> Q:
    is_named = Q(**{f"{person}__is_active": True})
    if key == FORMER_KEY:
        return Q(bot="") & ~is_named
    return Q(**{person: int(key)}) & is_named if _is_an_id(key) else Q(bot=key)


def _opponent(row: Any) -> Opponent:
    if row["named"]:
        return Opponent(row["name"], row["named"])
    return Opponent.bot_of(row["bot"]) if row["bot"] else Opponent()


def _tally(row: Any) -> Tally:
    results = row["wins"], row["draws"], row["losses"]
    return Tally(sum(results), *results)
