import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_kits"),
    ]

    operations = [
        migrations.CreateModel(
            name="Uptime",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began_at", models.DateTimeField()),
                ("seen_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="attended_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="While it is open: when one of its players was last there.",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="clock",
            field=models.PositiveIntegerField(
                default=0, help_text="Each seat's seconds, or 0 for none."
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="clocks",
            field=models.JSONField(
                blank=True, default=list, help_text="Each seat's seconds left as the turn began."
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="guided",
            field=models.BooleanField(default=False, help_text="It is a lesson."),
        ),
        migrations.AddField(
            model_name="match",
            name="increment",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="Seconds earned by a move."
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="private",
            field=models.BooleanField(default=False, help_text="Only its link leads to it."),
        ),
        migrations.AddField(
            model_name="match",
            name="quick",
            field=models.BooleanField(default=False, help_text="Quick pairing opened it."),
        ),
        migrations.AddField(
            model_name="match",
            name="rated",
            field=models.BooleanField(
                default=False, help_text="A tournament rates its tables itself."
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="rematch_of",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="rematches",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="under_way",
            field=models.BooleanField(default=False, help_text="A person has made a move."),
        ),
        migrations.AddField(
            model_name="seat",
            name="departure",
            field=models.CharField(
                blank=True,
                choices=[("resignation", "Resignation"), ("clock", "Clock"), ("idle", "Idle")],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="due_at",
            field=models.DateTimeField(
                blank=True,
                db_index=True,
                help_text="When the server next has to act: close a window, move a bot or call time.",
                null=True,
            ),
        ),
    ]
