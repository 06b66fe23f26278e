"""The limits on rated tables outside tournaments, which keep a rating from being farmed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import timedelta
from http import HTTPStatus
from itertools import combinations
from math import ceil

from django.db.models import Q
from django.utils import timezone

from fmsf_site.core import transactions
from fmsf_site.core.errors import Refusal
from games.matches.positions import Position
from games.models import ABORTED, Match, Seat

MAX_RATED_RESULTS = 3
RESULTS_PERIOD = timedelta(days=7)
MAX_ABORTS = 3
ABORTS_PERIOD = timedelta(days=1)
ABORT_COOLDOWN = timedelta(hours=1)


def would_repeat(user_ids: Collection[int | None]) -> bool:
    """Return whether any two of these users have used up their rated results against each other.

    All games count together. A match in play counts as a result, so a table that begins as rated
    always stays so.
    """
    counting = Q(match__status=Match.Status.PLAYING) | Q(
        match__ended_at__gt=timezone.now() - RESULTS_PERIOD
    )
    seats = Seat.objects.filter(counting, user__in=user_ids, match__rated=True, match__settles=None)
    seats = seats.exclude(match__ending=ABORTED).exclude(match__sudden_death__ending=ABORTED)
    tables = defaultdict(list)
    for match_id, user_id in seats.order_by("user_id").values_list("match", "user"):
        tables[match_id].append(user_id)
    met = Counter(pair for players in tables.values() for pair in combinations(players, 2))
    return any(times >= MAX_RATED_RESULTS for times in met.values())


def is_repeat_for(match: Match, user_id: int | None) -> bool:
    """Return whether the limit has made this table unrated, or would if this user sat down."""
    if match.rated and match.status == Match.Status.OPEN:
        return would_repeat({user_id, *match.seats.values_list("user", flat=True)})
    return match.is_repeat


def unrate_if_repeat(position: Position) -> None:
    """Make a full table unrated if its players are at the limit.

    Call this in the transaction that deals, after locking the users.
    """
    match = position.match
    if not match.rated:
        return
    # Two tables of the same players may fill at once.
    transactions.lock_until_commit(transactions.RATED_LIMITS_LOCK)
    if would_repeat([seat.user_id for seat in position.people()]):
        match.rated, match.is_repeat = False, True


def check_cooldown(user_id: int, *, seated: Iterable[Seat]) -> None:
    """Refuse a rated seat if this user, or one already seated, has aborted too many matches.

    The others count too, or a table that was opened beforehand would get round the wait.
    """
    if wait := _cooldown_text(user_id):
        detail = (
            f"You have called off {MAX_ABORTS} rated matches in a day, so your next has to "
            f"wait {wait}. You can play unrated meanwhile."
        )
        raise Refusal("must-wait", detail, HTTPStatus.TOO_MANY_REQUESTS)
    for seat in seated:
        if seat.user_id and (wait := _cooldown_text(seat.user_id)):
            detail = f"A player at this table has to wait {wait} for their next rated match."
            raise Refusal("must-wait", detail, HTTPStatus.TOO_MANY_REQUESTS)


def _cooldown_text(user_id: int) -> str:
    """Return how long this user has to wait, as in "5 minutes", or "" for no wait."""
    now = timezone.now()
    called_off = Seat.objects.filter(
        user=user_id,
        bot="",
        match__rated=True,
        match__ending=ABORTED,
        match__ended_at__gt=now - ABORTS_PERIOD - ABORT_COOLDOWN,
    ).exclude(departure="")
    latest = called_off.order_by("-match__ended_at").values_list("match__ended_at", flat=True)
    times = [at for at in latest[:MAX_ABORTS] if at]
    if len(times) < MAX_ABORTS or times[0] - times[-1] >= ABORTS_PERIOD:
        return ""
    minutes = ceil((times[0] + ABORT_COOLDOWN - now) / timedelta(minutes=1))
    return f"{minutes} minute{'s' * (minutes > 1)}" if minutes > 0 else ""
