"""The owner's steps from an empty site to printed slips, and which of them are done."""

from typing import NamedTuple

from django.urls import reverse

from binder.models.batches import Batch
from binder.models.cards import Character
from binder.models.events import Event
from binder.models.log import Deed
from binder.models.redemptions import Redemption
from binder.models.site_settings import public_site_url, stored_site
from binder.models.welcome import WELCOME_CARD_SLUG, WELCOME_EVENT_SLUG
from binder.services.batches import SLIPS_TOPIC


class Step(NamedTuple):
    words: str
    url: str
    is_done: bool


def setup_steps() -> list[Step]:
    """Return the steps in order. What the site made for itself counts towards none."""
    cards = Character.objects.filter(is_starter=False).exclude(slug=WELCOME_CARD_SLUG)
    events = Event.objects.exclude(slug=WELCOME_EVENT_SLUG)
    slips = Batch.objects.filter(event__in=events, kind__in=Batch.SLIP_KINDS)
    downloads = Deed.objects.filter(about=SLIPS_TOPIC)
    # Codes from `mint_codes`, or printed elsewhere, reach fans with no download.
    is_printed = downloads.exists() or Redemption.objects.filter(code__batch__in=slips).exists()
    latest = slips.filter(revoked=False).order_by("-pk").select_related("print_run").first()
    return [
        Step(
            "Name the site",
            reverse("admin:binder_sitesettings_changelist"),
            bool(stored_site().name),
        ),
        Step("Import your cards", reverse("admin:binder_character_import"), cards.exists()),
        Step("Import your events", reverse("admin:binder_event_import"), events.exists()),
        Step("Give the site's address", reverse("binder:print-address"), bool(public_site_url())),
        Step("Mint a season", reverse("admin:binder_batch_season"), is_printed or bool(latest)),
        Step("Print the slips", _print_page(latest), is_printed),
    ]


def _print_page(batch: Batch | None) -> str:
    if batch is None:
        return reverse("admin:binder_batch_season")
    if batch.print_run:
        return batch.print_run.get_absolute_url()
    return reverse("admin:binder_batch_change", args=[batch.pk])
