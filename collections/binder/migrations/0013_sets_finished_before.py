"""Record the sets that fans had already finished, each dated by its last card."""

from collections import defaultdict
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations
from django.utils import timezone


def day_gained(copy: Any) -> date:
    if copy.redemption_id and not copy.trade_id:
        zone = ZoneInfo(copy.redemption.code.batch.event.time_zone)
        return timezone.localdate(copy.redemption.redeemed_at, zone)
    return timezone.localdate(copy.gained_at)


def record_finished_sets(apps: Any, schema_editor: Any) -> None:
    cards, copies, finishes = (
        apps.get_model("binder", name).objects.using(schema_editor.connection.alias)
        for name in ("Character", "Copy", "FinishedSet")
    )
    sets = defaultdict(list)
    in_sets = cards.filter(is_starter=False, card_set__isnull=False)
    for set_id, card_id in in_sets.values_list("card_set", "pk"):
        sets[set_id].append(card_id)
    for set_id, card_ids in sets.items():
        won = copies.filter(character__in=card_ids, self_reported=False).order_by("gained_at", "pk")
        first_copies: dict[int, dict[int, int]] = defaultdict(dict)
        for owner_id, card_id, pk in won.values_list("owner", "character", "pk").iterator():
            first_copies[owner_id].setdefault(card_id, pk)
        for owner_id, held in first_copies.items():
            if len(held) == len(card_ids):
                copy_ids = list(held.values())
                last = copies.select_related("redemption__code__batch__event").get(pk=copy_ids[-1])
                finish = {"finished_on": day_gained(last), "earns_reward": True}
                finishes.get_or_create(user_id=owner_id, card_set_id=set_id, defaults=finish)
                copies.filter(pk__in=copy_ids).update(counted_for=set_id)


class Migration(migrations.Migration):
    dependencies = [("binder", "0012_troupe")]

    operations = [migrations.RunPython(record_finished_sets, migrations.RunPython.noop)]
