from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("binder", "0020_pending_pictures"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="batch",
            name="downloaded_at",
        ),
    ]
