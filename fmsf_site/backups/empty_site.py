"""Decide whether a site is empty, which means that it holds only what it created itself."""

from django.db.models import Q

from binder.models.welcome import WELCOME_CARD_SLUG, WELCOME_EVENT_SLUG
from binder.services import starter_cards
from fmsf_site.backups.schema import Models
from fmsf_site.demo import welcome_code

HOUSEKEEPING_MODELS = {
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

_BUILT_IN_CARDS = [WELCOME_CARD_SLUG, *(starter.slug for starter in starter_cards.STARTERS)]
_BUILT_IN_ROWS = {
    "binder.cardset": Q(slug=starter_cards.SET_SLUG),
    "binder.character": Q(slug__in=_BUILT_IN_CARDS),
    "binder.event": Q(slug=WELCOME_EVENT_SLUG),
    "binder.batch": Q(event__slug=WELCOME_EVENT_SLUG, uses=welcome_code.USES),
    "binder.batch_characters": Q(character__slug=WELCOME_CARD_SLUG),
    "binder.code": Q(batch__event__slug=WELCOME_EVENT_SLUG, batch__uses=welcome_code.USES),
}


def user_data_kinds(models: Models) -> list[str]:
    """Return the plural name of each model that holds data from people, users first."""
    labels = sorted(
        models.keys() - HOUSEKEEPING_MODELS, key=lambda one: (one != "accounts.user", one)
    )
    return [
        str(models[label]._meta.verbose_name_plural)
        for label in labels
        if models[label]._base_manager.exclude(_BUILT_IN_ROWS.get(label, Q())).exists()
    ]
