"""The page that asks where printed links should lead, and saves the site's public address."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib.admin.views.decorators import staff_member_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from binder.models.log import Deed
from binder.models.site_settings import SiteSettings, public_site_url
from binder.presenters import print_links
from binder.services import log
from fmsf_site.core import lan
from fmsf_site.core.http import signed_in_id

_LOCAL_SUFFIXES = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


class AddressForm(forms.Form):
    public_address = forms.URLField(
        label="The site's public address",
        max_length=200,
        assume_scheme="https",
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
        help_text="Such as cards.example.org, where this site is hosted or is going to be.",
    )

    def clean_public_address(self) -> str:
        if not self.cleaned_data["public_address"]:
            return ""
        url = urlsplit(self.cleaned_data["public_address"])
        has_more = url.path.strip("/") or url.query or url.fragment or url.username
        if url.scheme not in ("http", "https") or has_more:
            raise forms.ValidationError("Give the address alone, like https://cards.example.org")
        if not _is_public(url.hostname or ""):
            raise forms.ValidationError("Fans cannot reach that address from home.")
        try:
            return f"{url.scheme}://{url.netloc.lower().encode('idna').decode()}"
        except UnicodeError:
            raise forms.ValidationError("Enter a valid URL.") from None


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@staff_member_required
def print_address(request: HttpRequest) -> HttpResponse:
    saved, wanted = public_site_url(), _safe_path(request, "next")
    may_set = request.user.has_perm("binder.change_sitesettings") and not settings.FMSF_PUBLIC_URL
    form = AddressForm(
        request.POST if request.method == "POST" else None, initial={"public_address": saved}
    )
    form.fields["public_address"].required = not saved
    if form.is_bound and not may_set:
        raise PermissionDenied
    back = _safe_path(request, "back") or reverse("admin:index")
    if form.is_valid():
        _save_address(request, form.cleaned_data["public_address"])
        return redirect(_with_links(wanted, "public") if wanted else back)
    context = {
        "form": form if may_set else None,
        "saved": saved,
        "back": back,
        "is_sign": "sign" in request.GET,
        "is_on_a_network": bool(lan.url()),
        "local": print_links.local_address(request),
        "choices": wanted and {it: _with_links(wanted, it) for it in ("public", "network", "none")},
    }
    return render(request, "binder/print_address.html", context)


@transaction.atomic
def _save_address(request: HttpRequest, address: str) -> None:
    row = SiteSettings.get_solo()
    if address != row.public_address:
        what = f"the address to print: {row.public_address or 'nothing'} → {address or 'nothing'}"
        log.record(user_id=signed_in_id(request), kind=Deed.Kind.CHANGED, what=what)
        row.public_address = address
        row.save()


def _is_public(host: str) -> bool:
    try:
        return ip_address(host).is_global
    except ValueError:
        return not f".{host}".rstrip(".").endswith(_LOCAL_SUFFIXES)


def _safe_path(request: HttpRequest, name: str) -> str:
    path = request.GET.get(name, "")
    is_own = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_own and path.isprintable() else ""


def _with_links(page: str, choice: str) -> str:
    path, _, query = page.partition("?")
    parameters = QueryDict(query, mutable=True)
    parameters["links"] = choice
    return f"{path}?{parameters.urlencode()}"


def ask_for_address(request: HttpRequest, *, back: str, is_sign: bool = False) -> HttpResponse:
    """Send the user to choose, and from there to what they had asked for."""
    query = {"next": request.get_full_path(), "back": back} | ({"sign": "1"} if is_sign else {})
    return redirect(reverse("binder:print-address", query=query))
