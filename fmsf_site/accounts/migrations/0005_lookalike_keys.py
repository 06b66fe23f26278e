"""Add the key by which a name's look-alikes are found. It is filled in after migrating."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_token_names")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="lookalike_key",
            field=models.TextField(db_default="", db_index=True, editable=False),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "Somebody already has that name. Try another."},
                max_length=30,
                unique=True,
                verbose_name="name",
            ),
        ),
    ]
