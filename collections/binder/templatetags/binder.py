from django import template
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format

from binder.models.events import Event
from binder.models.pictures import picture_links
from binder.models.trades import Trade
from binder.presenters.card_faces import card_face
from binder.presenters.events import day_range
from binder.services import pending_codes

register = template.Library()
register.filter(card_face)
register.filter(picture_links)


@register.filter
def days(event: Event) -> str:
    return day_range(event.first_day, event.last_day)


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
