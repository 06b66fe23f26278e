import datetime
import uuid
from typing import Any
from urllib.parse import urlsplit

import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def keep_calendar_uids(apps: Any, schema_editor: Any) -> None:
    """Subscribers know an event by its number and the site's name. It may have changed since."""
    host = urlsplit(settings.FMSF_PUBLIC_URL).hostname
    events = apps.get_model("binder", "Event").objects.using(schema_editor.connection.alias)
    for pk in list(events.values_list("pk", flat=True)):
        uid = f"event-{pk}@{host}" if host else uuid.uuid4()
        events.filter(pk=pk).update(calendar_uid=uid, revision=1)


class Migration(migrations.Migration):
    dependencies = [
        ("binder", "0009_piles"),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_address",
                    models.URLField(
                        blank=True,
                        help_text="Goes on what is printed, unless FMSF_PUBLIC_URL is set.",
                    ),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
            },
        ),
        migrations.RemoveConstraint(
            model_name="code",
            name="one_code_at_a_time",
        ),
        migrations.AddField(
            model_name="code",
            name="retired_at",
            field=models.DateTimeField(
                blank=True,
                help_text="When the booth's link that gave it out was replaced.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="calendar_uid",
            field=models.CharField(default=uuid.uuid4, editable=False, max_length=300),
        ),
        migrations.AddField(
            model_name="event",
            name="revised_at",
            field=models.DateTimeField(default=django.utils.timezone.now, editable=False),
        ),
        migrations.AddField(
            model_name="event",
            name="revision",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="waitingcode",
            name="offline_for",
            field=models.DurationField(
                db_default=datetime.timedelta(0),
                default=datetime.timedelta(0),
                help_text="How long a phone says that it had kept the code by then.",
            ),
        ),
        migrations.AddConstraint(
            model_name="code",
            constraint=models.UniqueConstraint(
                condition=models.Q(("opens_at__isnull", False), ("retired_at__isnull", True)),
                fields=("batch", "opens_at"),
                name="one_code_at_a_time",
            ),
        ),
        migrations.RunPython(keep_calendar_uids, migrations.RunPython.noop),
    ]
