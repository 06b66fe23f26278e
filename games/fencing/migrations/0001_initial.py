import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.fencing.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("binder", "0004_guests"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Deck",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.fencing.models.new_deck_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "counts",
                    models.JSONField(
                        default=dict, help_text="Of play cards, Directors and weapons, by id."
                    ),
                ),
                (
                    "is_shared",
                    models.BooleanField(
                        default=False, help_text="Anybody with its link can see it."
                    ),
                ),
                ("changed_at", models.DateTimeField(auto_now=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-changed_at"],
            },
        ),
        migrations.CreateModel(
            name="OwnCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "slug",
                    models.SlugField(
                        help_text="Names the card in decks and records, for good.",
                        max_length=40,
                        unique=True,
                    ),
                ),
                (
                    "flavour",
                    models.CharField(
                        blank=True, help_text="A joke, in small print.", max_length=80
                    ),
                ),
                ("art", models.SlugField(blank=True, verbose_name="drawing")),
                ("rules", models.JSONField(help_text="Its type, and all that it does.")),
                (
                    "collectible",
                    models.OneToOneField(
                        editable=False,
                        help_text="A promotional card, as codes give it and binders hold it.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="binder.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "fencing card",
                "ordering": ["name"],
            },
        ),
    ]
