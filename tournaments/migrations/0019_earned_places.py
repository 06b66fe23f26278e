"""Take stored places from those who never showed up, and let cuts grow back after late entries.

No card leaves a binder, and an event whose record cannot be read is left as it is.
"""

import logging
from collections.abc import Callable
from typing import Any

from django.db import migrations, models, transaction
from django.db.models import F

from tournaments.systems import reading
from tournaments.systems.tournament import final_places, is_over

logger = logging.getLogger(__name__)


def protect_prizes(apps: Any, schema_editor: Any) -> None:
    awards = apps.get_model("tournaments", "Award").objects
    given = awards.filter(entrant__tournament__status="finished", is_overturned=False)
    given.update(is_protected=True)


def update_events(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("tournaments", "Tournament").objects
    steps: dict[str, Callable[[Any], None]] = {"running": _grow_cut, "finished": _give_places}
    for pk in list(events.filter(status__in=steps).values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                tournament = events.get(pk=pk)
                _note_who_came(tournament)
                steps[tournament.status](tournament)
                reading.read(tournament.record)
                # A new version makes the sweep give the prizes that are now due.
                tournament.version = F("version") + 1
                tournament.save(update_fields=["record", "version"])
        except Exception as error:  # One event must not keep the whole site from starting.
            logger.warning("Tournament %s is left as it was: %r", pk, error)


def _note_who_came(tournament: Any) -> None:
    """Somebody who made moves and was then dropped has a forfeit, and yet did show up."""
    forfeits = tournament.tables.filter(struck=False, ending__in=["forfeit", "double-forfeit"])
    for table in forfeits.filter(match__seq__gt=0):
        movers = {move.get("seat") for move in table.match.moves.values_list("record", flat=True)}
        sides = list(table.sides.all())
        if not any(side.seat in movers and not side.won for side in sides):
            continue
        seats = {side.entrant_id for side in sides}
        stage = tournament.record["cut"] if table.in_cut else tournament.record
        for game in (game for games in stage["rounds"] for game in games):
            if set(game["seats"]) == seats and game.get("ending") == table.ending:
                game["came"] = [s.entrant_id for s in sides if s.won or s.seat in movers]


def _give_places(tournament: Any) -> None:
    record = reading.read(tournament.record)
    if not is_over(record):
        raise ValueError("It is finished, but its record has games to come.")
    places = final_places(record)
    for entrant in tournament.entrants.only("tournament", "place"):
        if entrant.place != places.get(entrant.pk):
            entrant.place = places.get(entrant.pk)
            entrant.save(update_fields=["place"])


def _grow_cut(tournament: Any) -> None:
    cut = tournament.record.get("cut")
    if cut and tournament.cut_size and not cut.get("entrants"):
        cut["size"] = min(tournament.cut_size, len(tournament.record["entrants"]))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0018_full_names")]

    operations = [
        migrations.AddField(
            model_name="award",
            name="is_protected",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="It was given under earlier rules, and today's have not confirmed it.",
            ),
        ),
        migrations.RunPython(protect_prizes, migrations.RunPython.noop),
        migrations.RunPython(update_events, migrations.RunPython.noop),
    ]
