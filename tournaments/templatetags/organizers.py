from typing import Any

from django import template
from django.db.models import QuerySet

from tournaments.models.tournaments import Tournament
from tournaments.services import permissions
from tournaments.services.organizers import GROUP

register = template.Library()


@register.filter
def is_appointed(user: Any) -> bool:
    return bool(user.is_staff and user.groups.filter(name=GROUP).exists())


@register.filter
def tournaments_in_hand(user: permissions.Visitor) -> QuerySet[Tournament]:
    current = [Tournament.Status.REGISTERING, Tournament.Status.RUNNING]
    return permissions.run_by(user).filter(status__in=current).order_by("starts_at")[:10]
