"""Store changes to matches. Nothing else alters a match's play, seats or result."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext
from operator import attrgetter

from django.db import connection

from fmsf_site.core.transactions import queued_atomic
from games.matches.decisions.change import Change
from games.matches.seating import Seating
from games.matches.services.start import start_sudden_death
from games.matches.storage import postgres, sqlite
from games.matches.storage.columns import edited, rare_columns, usual_row
from games.models import Match, Seat
from games.signals import contests_finished

_SEAT_COLUMNS = [field.attname for field in Seat._meta.concrete_fields]


def commit(changes: Sequence[Change], *, wait: bool = True) -> list[bool]:
    """Store changes in one transaction, and return for each whether it was stored.

    A change counts only if its match still has the revision that it was decided on. Otherwise it is
    stale, and has to be decided again. Without `wait`, so is a change to a match that another
    transaction is writing, which then holds up none of the others.
    """
    database = postgres if connection.vendor == "postgresql" else sqlite
    firsts = {change.after.match.id: change for change in reversed(changes)}
    unusual = [
        (change, columns)
        for change in firsts.values()
        if (columns := rare_columns(change)) or change.changes_seats
    ]
    with nullcontext() if database.IS_ONE_STATEMENT and not unusual else queued_atomic():
        stored = database.append([usual_row(change) for change in firsts.values()], wait=wait)
        unusual = [each for each in unusual if each[0].after.match.id in stored]
        rows = defaultdict(list)
        for change, columns in unusual:
            if columns:
                rows[columns].append(attrgetter("id", *columns)(change.after.match))
        for columns in rows:
            database.update(columns, rows[columns])
        _write_other_rows([change for change, _ in unusual])
    return [(id := change.after.match.id) in stored and firsts[id] is change for change in changes]


def _write_other_rows(changes: list[Change]) -> None:
    for change in changes:
        if change.changes_seats:
            _write_seats(change.before.seats, change.after.seats)
        if change.starts_sudden_death:
            change.after.sudden_death_id = start_sudden_death(change.after).pk
    if contests := [change.after.match for change in changes if change.ends_contest]:
        contests_finished.send(sender=Match, matches=contests)


def _write_seats(before: Seating, after: Seating) -> None:
    if left := [seat.pk for number, seat in before.items() if number not in after]:
        Seat.objects.filter(pk__in=left).delete()
    for number, seat in after.items():
        if number not in before:
            seat.save(force_insert=True)
        elif seat is not before[number]:
            seat.save(update_fields=edited(before[number], seat, _SEAT_COLUMNS))
