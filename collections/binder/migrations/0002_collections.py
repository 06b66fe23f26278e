import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import binder.models.trades


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("binder", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CardSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("slug", models.SlugField(help_text="Names the set in links.", unique=True)),
            ],
            options={
                "verbose_name": "set",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Collector",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="collector",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "matching",
                    models.BooleanField(
                        default=False,
                        help_text="Others who have opted in see this fan's spares and wishes.",
                    ),
                ),
                ("share_key", models.CharField(blank=True, db_index=True, max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Deed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                ("who", models.CharField(max_length=60)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("added", "Added"),
                            ("changed", "Changed"),
                            ("deleted", "Deleted"),
                            ("downloaded", "Downloaded"),
                            ("announced", "Announced"),
                            ("redeemed", "Redeemed"),
                            ("traded", "Traded"),
                            ("corrected", "Corrected"),
                        ],
                        max_length=12,
                    ),
                ),
                ("what", models.TextField()),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "log entries",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Performer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, unique=True)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("digest", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("webp", models.BinaryField()),
                ("uploaded_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Trade",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("offered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("lapses_at", models.DateTimeField(default=binder.models.trades.lapse_time)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=10,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="TradeCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_asked",
                    models.BooleanField(help_text="It goes to the proposer, not from them."),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="WaitingCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ticket", models.CharField(db_index=True, max_length=32)),
                ("typed", models.TextField()),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Wish",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "wishes",
            },
        ),
        migrations.AddField(
            model_name="batch",
            name="booth_key",
            field=models.CharField(
                blank=True, editable=False, help_text="Opens the performer's page.", max_length=32
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="grace_hours",
            field=models.PositiveSmallIntegerField(
                blank=True,
                default=48,
                help_text="Hours for a phone with no signal to send in a code that was entered in time.",
                validators=[django.core.validators.MaxValueValidator(720)],
                verbose_name="grace period",
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="kind",
            field=models.CharField(
                choices=[
                    ("minted", "Minted codes"),
                    ("imported", "Imported codes"),
                    ("rotating", "Rotating QR code"),
                    ("word", "Stage word"),
                ],
                default="minted",
                editable=False,
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="label",
            field=models.CharField(
                blank=True,
                help_text="For your own use, such as who carries these codes.",
                max_length=60,
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="pack_size",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Left empty, a code gives every ticked card. Otherwise this many, by lot.",
                null=True,
                validators=[django.core.validators.MinValueValidator(1)],
                verbose_name="cards drawn",
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="word_minutes",
            field=models.PositiveSmallIntegerField(
                default=10,
                help_text="How long the word works, each time that it is announced.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1440),
                ],
                verbose_name="minutes",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="ability",
            field=models.JSONField(
                blank=True, default=dict, help_text="As binder.abilities reads it."
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="drawing",
            field=models.SlugField(blank=True, editable=False, help_text="A file in art/starters."),
        ),
        migrations.AddField(
            model_name="character",
            name="is_starter",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="The site's own card, which everyone may borrow.",
            ),
        ),
        migrations.AddField(
            model_name="code",
            name="closes_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="code",
            name="opens_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="code",
            name="revoked",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="code",
            name="spelling",
            field=models.CharField(
                blank=True, db_default="", help_text="Of a word or an imported code.", max_length=64
            ),
        ),
        migrations.AddField(
            model_name="copy",
            name="gained_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="When it came to its owner."
            ),
        ),
        migrations.AddField(
            model_name="copy",
            name="self_reported",
            field=models.BooleanField(default=False, help_text="A paper card with no code."),
        ),
        migrations.AddField(
            model_name="event",
            name="is_public",
            field=models.BooleanField(default=True, verbose_name="on the public calendar"),
        ),
        migrations.AddField(
            model_name="event",
            name="website",
            field=models.URLField(blank=True),
        ),
        migrations.AddField(
            model_name="redemption",
            name="cards",
            field=models.ManyToManyField(
                help_text="What it gave, wherever that is now.",
                related_name="redemptions",
                to="binder.character",
            ),
        ),
        migrations.AlterField(
            model_name="batch",
            name="characters",
            field=models.ManyToManyField(
                help_text="Tick several for a pack.", related_name="batches", to="binder.character"
            ),
        ),
        migrations.AlterField(
            model_name="copy",
            name="redemption",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="copies",
                to="binder.redemption",
            ),
        ),
        migrations.AddConstraint(
            model_name="code",
            constraint=models.UniqueConstraint(
                condition=models.Q(("opens_at__isnull", False)),
                fields=("batch", "opens_at"),
                name="one_code_at_a_time",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="card_set",
            field=models.ForeignKey(
                blank=True,
                help_text="A binder shows its progress for each set.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="characters",
                to="binder.cardset",
                verbose_name="set",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="performers",
            field=models.ManyToManyField(
                blank=True,
                help_text="Who will be there. Fans who miss one of their cards are pointed to this event.",
                related_name="events",
                to="binder.performer",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="picture",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="characters",
                to="binder.picture",
            ),
        ),
        migrations.AddField(
            model_name="trade",
            name="proposer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="offers_made",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="trade",
            name="recipient",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="offers_received",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="copy",
            name="trade",
            field=models.ForeignKey(
                blank=True,
                help_text="How it came to its owner.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="binder.trade",
            ),
        ),
        migrations.AddField(
            model_name="tradecard",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="binder.character"
            ),
        ),
        migrations.AddField(
            model_name="tradecard",
            name="trade",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="cards", to="binder.trade"
            ),
        ),
        migrations.AddField(
            model_name="wish",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="wishes",
                to="binder.character",
            ),
        ),
        migrations.AddField(
            model_name="wish",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="wishes",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="wish",
            constraint=models.UniqueConstraint(fields=("user", "character"), name="wished_once"),
        ),
    ]
