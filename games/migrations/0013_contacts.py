from typing import Any

import django.utils.timezone
from django.db import migrations, models


def count_uptime_as_contact(apps: Any, schema_editor: Any) -> None:
    """The waits that are under way keep the time that has already counted."""
    Contact = apps.get_model("games", "Contact")
    stretches = apps.get_model("games", "Uptime").objects.values_list("began_at", "seen_at")
    Contact.objects.bulk_create(Contact(began_at=began, heard_at=seen) for began, seen in stretches)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_unearned_results"),
    ]

    operations = [
        migrations.CreateModel(
            name="Contact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began_at", models.DateTimeField()),
                ("heard_at", models.DateTimeField(db_index=True)),
                (
                    "user_id",
                    models.BigIntegerField(
                        help_text="Set if only one user was heard. No foreign key: they may be gone.",
                        null=True,
                    ),
                ),
            ],
        ),
        migrations.AlterField(
            model_name="match",
            name="attended_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="When one of its players was last known to be there.",
            ),
        ),
        migrations.RunPython(count_uptime_as_contact, migrations.RunPython.noop),
    ]
