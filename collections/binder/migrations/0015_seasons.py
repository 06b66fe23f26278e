from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import binder.models.performers


def give_performers_booth_keys(apps: Any, schema_editor: Any) -> None:
    performers = apps.get_model("binder", "Performer").objects.using(schema_editor.connection.alias)
    for pk in list(performers.values_list("pk", flat=True)):
        performers.filter(pk=pk).update(booth_key=binder.models.performers.new_booth_key())


class Migration(migrations.Migration):
    dependencies = [
        ("binder", "0014_picture_variants"),
    ]

    operations = [
        migrations.CreateModel(
            name="PrintRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "fingerprint",
                    models.CharField(
                        help_text="Of the form that asked for it, which mints once.",
                        max_length=64,
                        unique=True,
                    ),
                ),
                (
                    "extra_days",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How long its slips still work after their event."
                    ),
                ),
                ("minted_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="batch",
            name="downloaded_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="batch",
            name="performer",
            field=models.ForeignKey(
                editable=False,
                help_text="Whose booth link made this batch.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="booth_batches",
                to="binder.performer",
            ),
        ),
        migrations.AddField(
            model_name="performer",
            name="booth_cards",
            field=models.ManyToManyField(
                blank=True,
                help_text="What their booth gives. With none chosen, it gives their ordinary cards.",
                related_name="+",
                to="binder.character",
            ),
        ),
        migrations.AddField(
            model_name="performer",
            name="booth_key",
            field=models.CharField(default="", max_length=32),
        ),
        migrations.RunPython(give_performers_booth_keys, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="performer",
            name="booth_key",
            field=models.CharField(
                default=binder.models.performers.new_booth_key,
                editable=False,
                max_length=32,
                unique=True,
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="print_run",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="batches",
                to="binder.printrun",
            ),
        ),
        migrations.AddConstraint(
            model_name="batch",
            constraint=models.UniqueConstraint(
                fields=("event", "performer"), name="one_booth_batch_each"
            ),
        ),
    ]
