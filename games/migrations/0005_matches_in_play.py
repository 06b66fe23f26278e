"""Apart from 0004: PostgreSQL cannot index a table in the transaction that changes its rows."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def carry_over(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    matches, seats = apps.get_model("games.Match").objects, apps.get_model("games.Seat").objects
    matches.filter(seq__gt=0).update(under_way=True)
    matches.update(attended_at=models.F("turn_began_at"))
    seats.filter(user__isnull=False).exclude(bot="").update(departure="resignation")
    # Their idle limits start now, and the sweep works out when each is due.
    now = timezone.now()
    matches.filter(status="playing", due_at=None).update(turn_began_at=now, due_at=now)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_live_play")]

    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
