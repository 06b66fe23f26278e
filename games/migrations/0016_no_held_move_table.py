"""Apart from 0015, since PostgreSQL alters no table in a transaction that has changed its rows."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0015_held_column")]

    operations = [migrations.DeleteModel(name="HeldMove")]
