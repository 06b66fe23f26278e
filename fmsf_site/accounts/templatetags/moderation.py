from django import template

from fmsf_site.accounts.models import Report

register = template.Library()


@register.simple_tag
def reported_names() -> int:
    """Count the players with open reports."""
    return Report.objects.open().order_by().values("player").distinct().count()
