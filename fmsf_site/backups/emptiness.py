"""A site is empty while it holds only what it made by itself."""

from django.db.models import Q

from binder import starters
from fmsf_site.backups.schema import Models
from fmsf_site.samples import welcome

HOUSEKEEPING = {
    "accounts.ownerinvitation",
    "auth.permission",
    "binder.waitingcode",
    "contenttypes.contenttype",
    "games.contact",
    "games.dismissal",
    "games.uptime",
    "sessions.session",
    "tournaments.leaderboard",
}
"""Tables that fill without anybody having an account. Any table not named here counts as data."""

_OWN_CARDS = [welcome.CARD_SLUG, *(starter.slug for starter in starters.STARTERS)]
_BUILT_IN = {
    "binder.cardset": Q(slug=starters.SET_SLUG),
    "binder.character": Q(slug__in=_OWN_CARDS),
    "binder.event": Q(slug=welcome.EVENT_SLUG),
    "binder.batch": Q(event__slug=welcome.EVENT_SLUG, uses=welcome.USES),
    "binder.batch_characters": Q(character__slug=welcome.CARD_SLUG),
    "binder.code": Q(batch__event__slug=welcome.EVENT_SLUG, batch__uses=welcome.USES),
}


def own_data(models: Models) -> list[str]:
    """The kinds of thing that people have put there, such as `users`."""
    labels = sorted(models.keys() - HOUSEKEEPING, key=lambda one: (one != "accounts.user", one))
    return [
        str(models[label]._meta.verbose_name_plural)
        for label in labels
        if models[label]._base_manager.exclude(_BUILT_IN.get(label, Q())).exists()
    ]
