from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_contacts"),
    ]

    operations = [
        migrations.AlterField(
            model_name="seat",
            name="is_totalled",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
