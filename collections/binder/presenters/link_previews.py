"""What a chat app shows when a link unfurls: the values of the Open Graph tags."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urljoin

from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.text import Truncator

from binder.models.cards import Character
from binder.models.performers import Performer
from binder.models.pictures import PictureLinks
from binder.models.site_settings import current_site, public_site_url
from binder.presenters.identity import logo_url
from fmsf_site.core.http import public_link

DESCRIPTION_LENGTH = 200


class LinkPreview(NamedTuple):
    site_name: str
    title: str
    description: str
    url: str
    image: str
    has_own_image: bool
    """False if `image` is the site's icon, which should be shown small."""


def of_card(request: HttpRequest, card: Character) -> LinkPreview:
    played_by = card.performer and f"Played by {card.performer}."
    words = f"{played_by} {card.printed_text or card.wording or card.motto}".strip()
    description = words or f"A card to collect from {current_site().title}."
    return _preview(request, card.get_absolute_url(), card.name, description, [card.picture_id])


def of_performer(request: HttpRequest, performer: Performer, cards: list[Character]) -> LinkPreview:
    description = performer.about or f"See the cards of {performer}, and where to meet them next."
    pictures = [performer.picture_id, *(card.picture_id for card in cards)]
    return _preview(request, performer.get_absolute_url(), performer.name, description, pictures)


def of_gallery(request: HttpRequest, cards: list[Character]) -> LinkPreview:
    count = sum(not card.is_starter for card in cards)
    what = f"{count} card{pluralize(count)}" if count else "Cards"
    description = f"{what} to collect. Watch a show, get a code from a performer, and scan it."
    title, pictures = f"The cards of {current_site().title}", (it.picture_id for it in cards)
    return _preview(request, reverse("binder:gallery"), title, description, pictures)


def _preview(
    request: HttpRequest, path: str, title: str, description: str, pictures: Iterable[str | None]
) -> LinkPreview:
    """Use the first uploaded picture, or else the site's icon. Chat apps show no SVG drawings."""
    site = public_site_url() or public_link(request, "/")
    picture = next(filter(None, pictures), None)
    image = PictureLinks(picture).jpeg_url if picture else logo_url(current_site(), "any-512.png")
    return LinkPreview(
        site_name=current_site().title,
        title=title,
        description=Truncator(" ".join(description.split())).chars(DESCRIPTION_LENGTH),
        url=urljoin(site, path),
        image=urljoin(site, image),
        has_own_image=bool(picture),
    )
