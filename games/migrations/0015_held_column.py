"""Held moves become a column of their match, and `revision` counts every change to it."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_into_column(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    alias = editor.connection.alias
    held: dict[str, list[object]] = {}
    held_moves, matches = (apps.get_model("games", name) for name in ("HeldMove", "Match"))
    for row in held_moves.objects.using(alias).order_by("pk"):
        held.setdefault(row.match_id, []).append({"move": row.record, "interrupts": row.interrupts})
    for match_id, moves in held.items():
        matches.objects.using(alias).filter(pk=match_id).update(held=moves)


class Migration(migrations.Migration):
    dependencies = [("games", "0014_seat_help_text")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="revision",
            field=models.PositiveIntegerField(
                db_default=0,
                default=0,
                editable=False,
                help_text="Counts all changes, secret ones too.",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="held",
            field=models.JSONField(
                default=list, editable=False, help_text="Held moves and armed Presses. Secret."
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="due_at",
            field=models.DateTimeField(
                blank=True,
                help_text="When the server next has to act: close a window, move a bot or call time.",
                null=True,
            ),
        ),
        migrations.RunPython(move_into_column, migrations.RunPython.noop),
    ]
