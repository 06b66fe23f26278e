"""Close the stored offers whose proposer no longer has the cards that they offered."""

from typing import Any

from django.db import migrations, models
from django.utils import timezone


def close_offers(apps: Any, _: Any) -> None:
    unanswered = apps.get_model("binder.Trade").objects.filter(
        outcome="", lapses_at__gt=timezone.now(), proposer__isnull=False
    )
    offered = apps.get_model("binder.TradeCard").objects.filter(
        trade__in=unanswered, is_asked=False
    )
    needs = offered.order_by().values_list("trade", "trade__proposer", "character")
    won = apps.get_model("binder.Copy").objects.filter(self_reported=False)
    for trade_id, fan, card, count in list(needs.annotate(models.Count("pk"))):
        if won.filter(owner=fan, character=card).count() < count:
            unanswered.filter(pk=trade_id).update(outcome="card-gone")


class Migration(migrations.Migration):
    dependencies = [("binder", "0010_revisions_and_site_settings")]

    operations = [
        migrations.AlterField(
            model_name="trade",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("accepted", "Accepted"),
                    ("declined", "Declined"),
                    ("withdrawn", "Withdrawn"),
                    ("card-gone", "Card Gone"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(close_offers, migrations.RunPython.noop),
    ]
