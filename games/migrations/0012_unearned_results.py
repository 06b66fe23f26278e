"""Apply the rules of rated play to the matches that were stored before there were any."""

from collections import defaultdict
from datetime import timedelta
from itertools import combinations
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

RATED_RESULTS = 3
WITHIN = timedelta(days=7)
AT_ONCE = 500


def call_off_unplayed_duels(apps: Any, schema_editor: Any) -> None:
    """At a larger table a bot played on in the seat, and the log cannot tell whose moves it has."""
    matches, seats = apps.get_model("games.Match").objects, apps.get_model("games.Seat").objects
    moves = apps.get_model("games.Move").objects.filter(match=OuterRef("pk"))
    duels = matches.filter(status="over", seat_count=2, occasion="", settles=None, guided=False)
    for loser in (0, 1):
        for ending in ("resignation", "clock", "idle"):
            lost = duels.filter(ending=ending, winners__0=1 - loser)
            unplayed = lost.filter(~Exists(moves.filter(record__seat=loser)))
            seats.filter(match__in=unplayed, number=loser).update(departure=ending)
            _total_again(apps, unplayed)
            unplayed.update(ending="aborted", winners=[], version=F("version") + 1)


def unrate_repeats(apps: Any, schema_editor: Any) -> None:
    """Matches in play come last, as if they ended now."""
    matches, seats = apps.get_model("games.Match").objects, apps.get_model("games.Seat").objects
    players = defaultdict(list)
    sitters = seats.filter(match__rated=True).values_list("match", "user", "stand_in", "pk")
    for match_id, user_id, stand_in, pk in sitters.iterator():
        players[match_id].append(str(user_id or stand_in or f"seat {pk}"))

    counting = matches.filter(rated=True, settles=None, status__in=["over", "playing"])
    counting = counting.exclude(ending="aborted").exclude(sudden_death__ending="aborted")
    in_order = counting.order_by(F("ended_at").asc(nulls_last=True), "pk")
    met: dict[tuple[str, ...], list[Any]] = defaultdict(list)
    repeats = []
    for match_id, ended_at in in_order.values_list("pk", "ended_at"):
        at = ended_at or timezone.now()
        pairs = [met[pair] for pair in combinations(sorted(players[match_id]), 2)]
        if any(len(ends) >= RATED_RESULTS and at - ends[-RATED_RESULTS] < WITHIN for ends in pairs):
            repeats.append(match_id)
        else:
            for ends in pairs:
                ends.append(at)

    for start in range(0, len(repeats), AT_ONCE):
        some = repeats[start : start + AT_ONCE]
        while some:  # Their sudden deaths too.
            matches.filter(pk__in=some).update(
                rated=False, is_repeat=True, version=F("version") + 1
            )
            some = list(matches.filter(settles__in=some).values_list("pk", flat=True))


def show_private_rated_matches(apps: Any, schema_editor: Any) -> None:
    _total_again(apps, apps.get_model("games.Match").objects.filter(rated=True, private=True))


def _total_again(apps: Any, matches: Any) -> None:
    players = apps.get_model("games.Seat").objects.filter(match__in=matches).values("user")
    totals = apps.get_model("games.RunningTotal").objects
    totals.filter(player__in=players, is_overall=True).update(is_stale=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0011_repeat_matches")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (call_off_unplayed_duels, unrate_repeats, show_private_rated_matches)
    ]
