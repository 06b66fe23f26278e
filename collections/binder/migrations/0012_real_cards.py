from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.utils.text import slugify


def give_performers_slugs(apps: Any, schema_editor: Any) -> None:
    performers = apps.get_model("binder", "Performer").objects.using(schema_editor.connection.alias)
    taken = set()
    for pk, name in list(performers.order_by("pk").values_list("pk", "name")):
        slug = stem = slugify(name)[:44].strip("-_") or "performer"
        number = 1
        while slug in taken:
            number += 1
            slug = f"{stem}-{number}"
        taken.add(slug)
        performers.filter(pk=pk).update(slug=slug)


class Migration(migrations.Migration):
    dependencies = [
        ("binder", "0011_offers_without_cards"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="performer",
            name="slug",
            field=models.SlugField(db_index=False, default=""),
            preserve_default=False,
        ),
        migrations.RunPython(give_performers_slugs, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="performer",
            name="slug",
            field=models.SlugField(editable=False, unique=True),
        ),
        migrations.AddField(
            model_name="cardset",
            name="reward",
            field=models.ForeignKey(
                blank=True,
                help_text="A fan who finishes the set gets this card, once.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="reward_for",
                to="binder.character",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="credit",
            field=models.CharField(
                blank=True, db_default="", help_text="Who made the picture.", max_length=100
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="number",
            field=models.CharField(
                blank=True,
                db_default="",
                help_text="As printed, such as 7 or 07/25.",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="printed_text",
            field=models.TextField(
                blank=True,
                db_default="",
                help_text="The words on the printed card.",
                max_length=600,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="rarity",
            field=models.CharField(blank=True, db_default="", max_length=30),
        ),
        migrations.AddField(
            model_name="character",
            name="whole_card",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="It is shown as printed, uncropped and without the site's frame.",
                verbose_name="the picture is the whole card",
            ),
        ),
        migrations.AddField(
            model_name="performer",
            name="about",
            field=models.TextField(
                blank=True, db_default="", help_text="Shown on their public page.", max_length=2000
            ),
        ),
        migrations.AddField(
            model_name="performer",
            name="picture",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="performers",
                to="binder.picture",
            ),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="about",
            field=models.TextField(blank=True, db_default="", max_length=600),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="colour",
            field=models.CharField(blank=True, db_default="", max_length=7),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="contact",
            field=models.CharField(blank=True, db_default="", max_length=200),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="has_fencing",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="is_official",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="logo",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="sites",
                to="binder.picture",
            ),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="name",
            field=models.CharField(blank=True, db_default="", max_length=40),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="shop_link",
            field=models.URLField(blank=True, db_default=""),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="shows_starter_set",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.CreateModel(
            name="FinishedSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("finished_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "card_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="finishes",
                        to="binder.cardset",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="finished_sets",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "card_set"), name="finished_once")
                ],
            },
        ),
    ]
