import re
from collections.abc import Callable
from urllib.parse import unquote

from django.conf import settings
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest, ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import get_conditional_response
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_safe

from fmsf_site.core.static_files import StaticFile, current_edition, find
from games.replays.views import replay

View = Callable[[HttpRequest], HttpResponseBase]

_STATIC_PATH = re.compile(r"(?:(?P<edition>[0-9a-f]{12})/)?(?P<name>.*)", re.DOTALL)
_FOR_GOOD = "max-age=31536000, immutable"


def static_files(get_response: View) -> View:
    """Answers for static files before sessions and the rest have cost anything."""
    current_edition()  # Read as the server starts, so that it matches the code that is running.

    def respond(request: HttpRequest) -> HttpResponseBase:
        is_static = request.path.startswith(settings.STATIC_URL)
        return _static_file(request) if is_static else get_response(request)

    return respond


@require_safe
def _static_file(request: HttpRequest) -> HttpResponse:
    asked = _STATIC_PATH.fullmatch(request.path.removeprefix(settings.STATIC_URL))
    assert asked
    file = find(asked["name"])
    is_current = asked["edition"] == current_edition().name and not settings.DEBUG
    # A page from before an upgrade may still ask for a picture, but a new script would not fit it.
    if not file or (asked["edition"] and not is_current and file.name.endswith(".js")):
        return HttpResponse(
            "No such file.\n", "text/plain", 404, headers={"Cache-Control": "no-store"}
        )
    return send_file(request, file, for_good=is_current)


def send_file(request: HttpRequest, file: StaticFile, *, for_good: bool = False) -> HttpResponse:
    response = HttpResponse(file.content, file.content_type)
    if "gzip" in request.headers.get("Accept-Encoding", "") and len(file.gzipped) < len(
        file.content
    ):
        response.content = file.gzipped
        response["Content-Encoding"] = "gzip"
    response["Content-Length"] = len(response.content)
    response["Vary"] = "Accept-Encoding"
    response["Cache-Control"] = _FOR_GOOD if for_good else "no-cache"
    response["ETag"] = etag = f'W/"{file.digest}"'
    return get_conditional_response(request, etag, response=response) or response


class CompressPagesMiddleware(GZipMiddleware):
    """Compresses HTML, except when another site made the request.

    BREACH reads a page's secrets from its compressed size, over many requests that the attacker's
    site makes the browser send. For a browser too old to say who asked, Django pads the size.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        is_ours = request.headers.get("Sec-Fetch-Site") not in ("cross-site", "same-site")
        # A replay is large, is often reached by a shared link, and holds no secret.
        is_replay = request.resolver_match is not None and request.resolver_match.func is replay
        if is_page and (is_ours or is_replay):
            return super().process_response(request, response)
        return response


class RefuseNulMiddleware(MiddlewareMixin):
    """No page has a NUL in its address, and PostgreSQL raises an error if asked about one."""

    def process_request(self, request: HttpRequest) -> None:
        if "\0" in unquote(request.get_full_path()):
            raise Http404


class RefuseBadSelectionMiddleware(MiddlewareMixin):
    """Django's admin hands an action's ticked rows to the database without reading their ids."""

    def process_view(self, request: HttpRequest, view: View, *_: object) -> None:
        if page := getattr(view, "model_admin", None):
            try:
                for key in request.POST.getlist(ACTION_CHECKBOX_NAME):
                    page.opts.pk.to_python(key)
            except ValidationError:
                raise BadRequest("That is no row's id.") from None
