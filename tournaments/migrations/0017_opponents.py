from typing import Any

from django.db import migrations, models


def replay_every_result(apps: Any, schema_editor: Any) -> None:
    """The next sweep fills in the opponents, and drops the results that no longer count."""
    boards = apps.get_model("tournaments", "Leaderboard").objects
    boards.update(is_stale=True, changes=models.F("changes") + 1)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_unearned_results"),
        ("tournaments", "0016_additions"),
    ]

    operations = [
        migrations.AddField(
            model_name="seasonstanding",
            name="opponents",
            field=models.PositiveSmallIntegerField(
                db_default=0,
                default=0,
                help_text="Different ones, counted until it is not provisional.",
            ),
        ),
        migrations.AddField(
            model_name="standing",
            name="opponents",
            field=models.PositiveSmallIntegerField(
                db_default=0,
                default=0,
                help_text="Different ones, counted until it is not provisional.",
            ),
        ),
        migrations.RunPython(replay_every_result, migrations.RunPython.noop),
    ]
