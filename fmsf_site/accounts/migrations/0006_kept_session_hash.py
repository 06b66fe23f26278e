"""Add the column that keeps a user's logins valid when their password is hashed anew."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_lookalike_keys")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="kept_session_hash",
            field=models.TextField(db_default="", default="", editable=False),
        ),
    ]
