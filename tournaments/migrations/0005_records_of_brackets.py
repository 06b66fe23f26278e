"""Gives a record to each bracket that has begun.

Apart from 0004: PostgreSQL cannot alter a table in the transaction that changes its rows.
"""

from collections import defaultdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def write_records(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    tournaments: Any = apps.get_model("tournaments.Tournament").objects
    for tournament in tournaments.filter(status__in=["running", "finished"]):
        rounds, playing = defaultdict(list), []
        for table in tournament.tables.order_by("round", "number").select_related("match"):
            sides = list(table.sides.order_by("seat"))
            if table.ending:
                rounds[table.round].append(_result(table, sides))
            else:
                playing.append([side.entrant_id for side in sides])
                table.station = len(playing)
            table.title = table.match.occasion.rpartition(": ")[2][:100]
            table.opened_at = table.match.created_at
            table.save()
        seeds = tournament.entrants.exclude(seed=None).order_by("seed")
        tournament.record = {
            "format": 1,
            "system": "single",
            "entrants": list(seeds.values_list("pk", flat=True)),
            "rounds": list(rounds.values()),
            "playing": playing,
        }
        tournament.save(update_fields=["record"])


def _result(table: Any, sides: list[Any]) -> dict[str, Any]:
    return {
        "seats": [side.entrant_id for side in sides],
        "winners": [side.entrant_id for side in sides if side.won],
        "scores": [side.score for side in sides if side.score is not None],
        "ending": table.ending,
    }


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_systems")]

    operations = [migrations.RunPython(write_records, migrations.RunPython.noop)]
