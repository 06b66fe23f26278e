"""The troupe's printed cards, performers, seasons and site settings."""

from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.utils.text import slugify

import fmsf_site.core.links
from binder.models.performers import new_booth_key


def give_performers_slugs_and_keys(apps: Any, schema_editor: Any) -> None:
    performers = apps.get_model("binder", "Performer").objects.using(schema_editor.connection.alias)
    taken = set()
    for pk, name in list(performers.order_by("pk").values_list("pk", "name")):
        slug = stem = slugify(name)[:44].strip("-_") or "performer"
        number = 1
        while slug in taken:
            number += 1
            slug = f"{stem}-{number}"
        taken.add(slug)
        performers.filter(pk=pk).update(slug=slug, booth_key=new_booth_key())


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
        migrations.AddField(
            model_name="performer",
            name="booth_key",
            field=models.CharField(default="", max_length=32),
        ),
        migrations.RunPython(give_performers_slugs_and_keys, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="performer",
            name="slug",
            field=models.SlugField(editable=False, unique=True),
        ),
        migrations.AlterField(
            model_name="performer",
            name="booth_key",
            field=models.CharField(
                default=new_booth_key, editable=False, max_length=32, unique=True
            ),
        ),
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
            model_name="cardset",
            name="edited_at",
            field=models.DateTimeField(
                editable=False, help_text="When a card last joined or left it.", null=True
            ),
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
                blank=True,
                db_default="",
                default="",
                help_text="Who made the picture.",
                max_length=100,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="number",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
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
                default="",
                help_text="The words on the printed card. Fans can read and search them.",
                max_length=600,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="rarity",
            field=models.CharField(blank=True, db_default="", default="", max_length=30),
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
            model_name="copy",
            name="counted_for",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                help_text="The set whose reward it has helped to earn.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="binder.cardset",
            ),
        ),
        migrations.AddField(
            model_name="copy",
            name="is_reward",
            field=models.BooleanField(
                db_default=False, default=False, help_text="It was earned by finishing a set."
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
            model_name="picture",
            name="small_webp",
            field=models.BinaryField(
                db_default=b"", default=b"", help_text="Empty if `webp` is small enough."
            ),
        ),
        migrations.AddField(
            model_name="picture",
            name="source_digest",
            field=models.CharField(
                db_default="",
                db_index=True,
                default="",
                help_text="The uploaded file's SHA-256.",
                max_length=64,
            ),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="about",
            field=models.TextField(blank=True, db_default="", default="", max_length=600),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="colour",
            field=models.CharField(blank=True, db_default="", default="", max_length=7),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="contact",
            field=models.CharField(blank=True, db_default="", default="", max_length=200),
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
            field=models.CharField(blank=True, db_default="", default="", max_length=40),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="shop_link",
            field=models.URLField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="shows_starter_set",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AlterField(
            model_name="character",
            name="name",
            field=models.CharField(max_length=60),
        ),
        migrations.AlterField(
            model_name="character",
            name="performer",
            field=models.CharField(
                blank=True, help_text="Who plays this Character, if anybody does.", max_length=40
            ),
        ),
        migrations.AlterField(
            model_name="copy",
            name="occasion",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Where it was won, if it is a prize. For a reward, the set's name.",
                max_length=200,
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="website",
            field=models.URLField(
                blank=True, validators=[fmsf_site.core.links.validate_web_address]
            ),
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
                ("finished_on", models.DateField()),
                (
                    "earns_reward",
                    models.BooleanField(
                        default=False,
                        help_text="Enough of the fan's copies had counted for nobody else.",
                    ),
                ),
                ("is_rewarded", models.BooleanField(default=False)),
                (
                    "card_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="finishes",
                        to="binder.cardset",
                    ),
                ),
                (
                    "redemption",
                    models.ForeignKey(
                        blank=True,
                        help_text="The one whose reveal tells the news.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="finished_sets",
                        to="binder.redemption",
                    ),
                ),
                (
                    "reward_copy",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="binder.copy",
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
        ),
        migrations.CreateModel(
            name="PendingPicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "upload",
                    models.CharField(
                        help_text="Shared by the pictures of one import.", max_length=32
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("refusal", models.TextField(blank=True, help_text="Why the file is of no use.")),
                ("digest", models.CharField(db_index=True, max_length=32)),
                ("source_digest", models.CharField(max_length=64)),
                (
                    "webp",
                    models.BinaryField(help_text="Empty if there is a `Picture` with this digest."),
                ),
                ("small_webp", models.BinaryField()),
                ("uploaded_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "indexes": [models.Index(fields=["upload"], name="pending_pictures_by_upload")],
            },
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
        migrations.AddConstraint(
            model_name="finishedset",
            constraint=models.UniqueConstraint(fields=("user", "card_set"), name="finished_once"),
        ),
    ]
