from django import template

from binder.models import site_settings
from binder.models.site_settings import SiteSettings
from binder.presenters import identity

register = template.Library()


@register.simple_tag(takes_context=True)
def current_site(context: template.Context) -> SiteSettings:
    """Return the owner's settings, as in `{% current_site as site %}`.

    With no request it never asks the database. The 500 and 503 pages are rendered that way, some
    of them on the event loop.
    """
    if "request" in context:
        return site_settings.current_site()
    return site_settings.last_known_site()


register.filter("logo_url", identity.logo_url)
register.filter("theme_url", identity.theme_url)
