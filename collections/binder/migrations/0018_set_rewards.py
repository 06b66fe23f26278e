import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("binder", "0017_event_website"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="finishedset",
            name="finished_at",
        ),
        migrations.AddField(
            model_name="cardset",
            name="edited_at",
            field=models.DateTimeField(
                editable=False, help_text="When a card last joined or left it.", null=True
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
            model_name="finishedset",
            name="earns_reward",
            field=models.BooleanField(
                default=False, help_text="Enough of the fan's copies had counted for nobody else."
            ),
        ),
        migrations.AddField(
            model_name="finishedset",
            name="finished_on",
            field=models.DateField(default=django.utils.timezone.localdate),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="finishedset",
            name="is_rewarded",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="finishedset",
            name="redemption",
            field=models.ForeignKey(
                blank=True,
                help_text="The one whose reveal tells the news.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="finished_sets",
                to="binder.redemption",
            ),
        ),
        migrations.AddField(
            model_name="finishedset",
            name="reward_copy",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="binder.copy",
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
    ]
