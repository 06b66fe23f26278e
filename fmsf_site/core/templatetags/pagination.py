from django import template
from django.template.defaulttags import querystring

register = template.Library()


@register.simple_tag(takes_context=True)
def page_link(context: template.Context, number: int, parameter: str = "") -> str:
    """Return the query string for a page. Unlike `querystring`, it takes the parameter's name."""
    return querystring(context, None, **{parameter or "page": number})
