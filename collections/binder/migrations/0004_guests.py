from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("binder", "0003_carry_over"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="guest_face",
            field=models.JSONField(
                blank=True,
                default=dict,
                editable=False,
                help_text="As the guest's own game prints it.",
            ),
        ),
        migrations.AlterField(
            model_name="character",
            name="kind",
            field=models.CharField(
                choices=[
                    ("fighter", "Fighter"),
                    ("support", "Support"),
                    ("fencing", "Fencing card"),
                ],
                default="fighter",
                help_text="A Fighter stands upright. A Support lies on its side.",
                max_length=10,
            ),
        ),
    ]
