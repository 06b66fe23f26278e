"""Give each account the key by which its name's look-alikes are found."""

from typing import Any

from django.db import migrations, models

from binder.base.lookalikes import lookalike_key


def fill_keys(apps: Any, _: Any) -> None:
    user = apps.get_model("accounts.User")
    names = user.objects.values_list("pk", "username")
    keyed = [user(pk=pk, lookalike_key=lookalike_key(name)) for pk, name in names]
    user.objects.bulk_update(keyed, ["lookalike_key"], batch_size=300)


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
        migrations.RunPython(fill_keys, migrations.RunPython.noop),
    ]
