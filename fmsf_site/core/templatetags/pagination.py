from django import template
from django.template.defaulttags import querystring

register = template.Library()


@register.simple_tag(takes_context=True)
def page_link(context: template.Context, number: int, parameter: str = "") -> str:
    """Django's `querystring`, for a page that has two lists and so two parameters."""
    return querystring(context, None, **{parameter or "page": number})
