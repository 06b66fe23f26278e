from typing import Any

from django.db import migrations


def mark_stale(apps: Any, schema_editor: Any) -> None:
    """So that the next sweep fills in the seasons and the histories."""
    apps.get_model("tournaments", "Leaderboard").objects.update(is_stale=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_seasons_and_prizes")]

    operations = [migrations.RunPython(mark_stale, migrations.RunPython.noop)]
