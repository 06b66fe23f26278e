from django.db import migrations, models

import tournaments.models.tournaments


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0012_stand_ins"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="sign_key",
            field=models.CharField(
                default=tournaments.models.tournaments.new_sign_key,
                editable=False,
                help_text="On the check-in sign.",
                max_length=16,
            ),
        ),
    ]
