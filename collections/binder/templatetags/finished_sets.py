from collections.abc import Iterable

from django import template

from binder.models.redemptions import Redemption
from binder.models.sets import FinishedSet

register = template.Library()


@register.inclusion_tag("binder/_finished_sets.html")
def finished_sets(redemptions: Iterable[Redemption]) -> dict[str, object]:
    """Show the sets that these redemptions finished, and what each earned."""
    # Nearly always there are none, and joins would make that answer slow to ask for.
    finishes = FinishedSet.objects.filter(redemption__in=list(redemptions)).order_by("pk")
    return {"finishes": finishes.prefetch_related("card_set__reward", "reward_copy__character")}
