"""Serve the site's logo and colour. An address names its content, so browsers keep it for good."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from binder import colours
from binder.models.site_settings import current_site, reread_site
from binder.presenters import identity
from fmsf_site.core.http import immutable_response


@require_safe
def theme(request: HttpRequest, colour: str, version: str) -> HttpResponse:
    """Serve any colour, since the page may come from a process that knows of a newer one."""
    return immutable_response(colours.stylesheet(colours.palette_for(f"#{colour}")), "text/css")


@require_safe
def logo(request: HttpRequest, key: str, name: str) -> HttpResponse:
    """Serve the logo in one size. An earlier logo's address leads on to the present one's."""
    if name not in identity.LOGO_FILES:
        raise Http404
    if key != identity.logo_key(current_site(), name):
        site = reread_site()
        if key != identity.logo_key(site, name):
            return redirect(identity.logo_url(site, name))
    return immutable_response(identity.logo_file(key, name), f"image/{name.rpartition('.')[2]}")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(identity.logo_url(current_site(), "favicon.png"))
