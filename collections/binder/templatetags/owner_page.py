"""What the admin's first page shows an owner."""

from contextlib import suppress
from datetime import date

from django import template
from django.http import HttpRequest

from binder.models.cards import Character
from binder.presenters.setup_checklist import Step, setup_steps
from binder.presenters.weekend_report import WeekendReport, is_in_use, weekend_report

register = template.Library()
register.simple_tag(is_in_use)


@register.simple_tag
def unfinished_checklist() -> list[Step]:
    """Return all the steps of setting up, or none once all are done."""
    steps = setup_steps()
    return [] if all(step.is_done for step in steps) else steps


@register.simple_tag
def last_weekend(request: HttpRequest) -> WeekendReport | None:
    """Return the weekend that `?weekend=DATE` asks for, or else the latest."""
    with suppress(ValueError):
        if report := weekend_report(date.fromisoformat(request.GET.get("weekend", ""))):
            return report
    return weekend_report()


@register.simple_tag
def paper_only_count() -> int:
    return Character.objects.paper_only().count()
