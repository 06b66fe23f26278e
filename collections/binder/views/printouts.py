"""The pages before a printout: where its links should lead, and what the font cannot print."""

from collections.abc import Iterable
from http import HTTPStatus

from django.conf import settings
from django.contrib.admin.views.decorators import staff_member_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from binder.forms import AddressForm
from binder.models.site_settings import public_site_url
from binder.presenters import print_links
from binder.services.site_settings import set_public_address
from fmsf_site.core import lan
from fmsf_site.core.http import signed_in_id


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@staff_member_required
def print_address(request: HttpRequest) -> HttpResponse:
    saved, next_page = public_site_url(), _safe_path(request, "next")
    may_set = request.user.has_perm("binder.change_sitesettings") and not settings.FMSF_PUBLIC_URL
    form = AddressForm(
        request.POST if request.method == "POST" else None, initial={"public_address": saved}
    )
    form.fields["public_address"].required = not saved
    if form.is_bound and not may_set:
        raise PermissionDenied
    back = _safe_path(request, "back") or reverse("admin:index")
    if form.is_valid():
        address = form.cleaned_data["public_address"]
        set_public_address(user_id=signed_in_id(request), address=address)
        return redirect(_with_links(next_page, "public") if next_page else back)
    context = {
        "form": form if may_set else None,
        "saved": saved,
        "back": back,
        "is_sign": "sign" in request.GET,
        "is_on_a_network": bool(lan.url()),
        "local": print_links.local_address(request),
        "choices": next_page
        and {it: _with_links(next_page, it) for it in ("public", "network", "none")},
    }
    return render(request, "binder/print_address.html", context)


def _safe_path(request: HttpRequest, name: str) -> str:
    """Return a query parameter if it is a path on this site, or else ""."""
    path = request.GET.get(name, "")
    is_own = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_own and path.isprintable() else ""


def _with_links(page: str, choice: str) -> str:
    path, _, query = page.partition("?")
    parameters = QueryDict(query, mutable=True)
    parameters["links"] = choice
    return f"{path}?{parameters.urlencode()}"


def ask_for_address(request: HttpRequest, *, back: str, is_sign: bool = False) -> HttpResponse:
    """Redirect to the page that chooses an address, which then returns to this request."""
    query = {"next": request.get_full_path(), "back": back} | ({"sign": "1"} if is_sign else {})
    return redirect(reverse("binder:print-address", query=query))


def unprintable_warning(
    request: HttpRequest, texts: Iterable[str], *, back: str, may_omit: bool = True
) -> HttpResponse | None:
    """Return the warning page, or None if all is printable or the user chose to omit the rest."""
    from fmsf_site.core.pdf import unprintable_in  # Seldom needed, and slow to load.

    if may_omit and request.GET.get("unprintable") == "omit":
        return None
    problems = [(text, lost) for text in dict.fromkeys(texts) if (lost := unprintable_in(text))]
    if not problems:
        return None
    context = {"problems": problems, "may_omit": may_omit, "back": back}
    status = HTTPStatus.UNPROCESSABLE_ENTITY
    return render(request, "binder/unprintable.html", context, status=status)
