"""Take stored places from those who never showed up, and let cuts grow back after late entries."""

from typing import Any

from django.db import migrations
from django.db.models import F

from tournaments.systems import reading
from tournaments.systems.tournament import final_places


def note_who_came(apps: Any, schema_editor: Any) -> None:
    """Somebody who made moves and was then dropped has a forfeit, and yet did show up."""
    tables = apps.get_model("tournaments", "Table").objects.exclude(match=None)
    forfeits = tables.filter(struck=False, ending__in=["forfeit", "double-forfeit"])
    for table in forfeits.filter(match__seq__gt=0):
        movers = {move.get("seat") for move in table.match.moves.values_list("record", flat=True)}
        sides = list(table.sides.all())
        if not any(side.seat in movers and not side.won for side in sides):
            continue
        tournament, seats = table.tournament, {side.entrant_id for side in sides}
        stage = tournament.record["cut"] if table.in_cut else tournament.record
        for game in (game for games in stage["rounds"] for game in games):
            if set(game["seats"]) == seats and game.get("ending") == table.ending:
                game["came"] = [s.entrant_id for s in sides if s.won or s.seat in movers]
        tournament.save(update_fields=["record"])


def give_earned_places(apps: Any, schema_editor: Any) -> None:
    """A new version makes the sweep settle the prizes again."""
    finished = apps.get_model("tournaments", "Tournament").objects.filter(status="finished")
    for tournament in finished.iterator(chunk_size=50):
        places = final_places(reading.read(tournament.record))
        for entrant in tournament.entrants.only("tournament", "place"):
            if entrant.place != places.get(entrant.pk):
                entrant.place = places.get(entrant.pk)
                entrant.save(update_fields=["place"])
    finished.update(version=F("version") + 1)


def grow_cuts(apps: Any, schema_editor: Any) -> None:
    running = apps.get_model("tournaments", "Tournament").objects.filter(status="running")
    for tournament in running.exclude(cut_size=None):
        if (cut := tournament.record.get("cut")) and not cut.get("entrants"):
            cut["size"] = min(tournament.cut_size, len(tournament.record["entrants"]))
            tournament.save(update_fields=["record"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0018_full_names")]

    operations = [
        migrations.RunPython(note_who_came, migrations.RunPython.noop),
        migrations.RunPython(give_earned_places, migrations.RunPython.noop),
        migrations.RunPython(grow_cuts, migrations.RunPython.noop),
    ]
