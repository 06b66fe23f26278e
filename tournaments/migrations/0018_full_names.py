from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0017_opponents"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="full_names",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Whether the public sees typed names in full.",
            ),
        ),
    ]
