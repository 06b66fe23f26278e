from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("binder", "0019_sets_finished_before"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="batch",
            name="downloaded_at",
        ),
    ]
