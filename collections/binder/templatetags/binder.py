from typing import Any

from django import template
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.pictures import picture_links
from binder.models.trades import Trade
from binder.services import pending_codes

register = template.Library()
register.filter(picture_links)

_LETTER_WEIGHTS = {"name": 1.6, "wording": 1, "motto": 0.6, "performer": 0.6}
_TYPE_SIZES = {"type-large": 65, "type-medium": 115, "type-small": 175}


@register.filter
def type_size(card: Character | dict[str, Any]) -> str:
    """Return the CSS class for a card's font size: the more text, the smaller."""
    face = card if isinstance(card, dict) else card.face()
    letters = sum(len(face.get(part, "")) * weight for part, weight in _LETTER_WEIGHTS.items())
    return next((size for size, limit in _TYPE_SIZES.items() if letters <= limit), "type-tiny")


@register.filter
def days(event: Event) -> str:
    first, last = event.first_day, event.last_day
    if first == last:
        return date_format(last, "M j, Y")
    start = date_format(first, "M j" if first.year == last.year else "M j, Y")
    return f"{start} to {date_format(last, 'M j, Y')}"


@register.filter
def when_next(event: Event) -> str:
    """Say when a fan can next attend an event that has not ended."""
    today = event.day_at(timezone.now())
    if today < event.first_day:
        return date_format(event.first_day, "M j")
    if today < event.last_day:
        return f"on now until {date_format(event.last_day, 'M j')}"
    return "on today"


@register.filter
def offers_waiting(request: HttpRequest) -> int:
    user_id = request.user.pk
    return Trade.objects.open().filter(recipient_id=user_id).count() if user_id else 0


@register.filter
def waiting_path(request: HttpRequest) -> str:
    return pending_codes.pending_path(request) or ""
