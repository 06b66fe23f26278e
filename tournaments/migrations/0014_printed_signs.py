"""A sign's key came from the secret key, which a site that moves leaves behind."""

from typing import Any

from django.db import migrations
from django.utils.crypto import salted_hmac


def keep_printed_keys(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    for pk in list(tournaments.values_list("pk", flat=True)):
        key = salted_hmac("check-in sign", str(pk), algorithm="sha256").hexdigest()[:16]
        tournaments.filter(pk=pk).update(sign_key=key)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0013_sign_keys")]

    operations = [migrations.RunPython(keep_printed_keys, migrations.RunPython.noop)]
