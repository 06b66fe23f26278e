"""Label the cells of the admin's lists, so that a phone can show each row as a block."""

from typing import Any

from django import template
from django.contrib.admin.templatetags.admin_list import result_list
from django.contrib.admin.views.main import ChangeList
from django.utils.html import escape, strip_tags
from django.utils.safestring import mark_safe
from django.utils.text import capfirst

register = template.Library()


@register.inclusion_tag("admin/change_list_results.html")
def labelled_result_list(changelist: ChangeList) -> dict[str, Any]:
    """Draw Django's table, with its column's heading in each cell's `data-label`."""
    context: dict[str, Any] = result_list(changelist)
    labels = [escape(capfirst(strip_tags(header["text"]))) for header in context["result_headers"]]
    for row in context["results"]:
        for column, label in enumerate(labels):
            cell = row[column].replace(" class=", f' data-label="{label}" class=', 1)
            row[column] = mark_safe(cell)  # Django has escaped the cell.
    return context
