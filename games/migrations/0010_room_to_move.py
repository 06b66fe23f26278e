"""Every move rewrites its match's row. If the page has room for that, no index has to change."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def leave_room(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute("ALTER TABLE games_match SET (fillfactor = 40)")


class Migration(migrations.Migration):
    dependencies = [("games", "0009_running_totals")]

    operations = [migrations.RunPython(leave_room, migrations.RunPython.noop)]
