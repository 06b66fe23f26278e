from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0010_whom_a_prize_went_to"),
    ]

    operations = [
        migrations.RenameField(
            model_name="table",
            old_name="why",
            new_name="reason",
        ),
    ]
