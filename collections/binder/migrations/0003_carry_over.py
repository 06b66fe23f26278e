"""Fill the new columns from what a site has stored already."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def carry_over(apps: Any, schema_editor: Any) -> None:
    characters, copies, events, performers, redemptions = (
        apps.get_model("binder", name).objects
        for name in ["Character", "Copy", "Event", "Performer", "Redemption"]
    )
    for name in set(characters.exclude(performer="").values_list("performer", flat=True)):
        performers.get_or_create(name=name)

    # They were entered when nothing published them, and one may be a private party.
    events.update(is_public=False)

    redeemed_at = redemptions.filter(pk=OuterRef("redemption_id")).values("redeemed_at")
    copies.update(gained_at=Subquery(redeemed_at))
    given = redemptions.model.cards.through
    given.objects.bulk_create(
        (given(**row) for row in copies.values("redemption_id", "character_id").distinct()),
        batch_size=1000,
    )


class Migration(migrations.Migration):
    dependencies = [("binder", "0002_collections")]
    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
