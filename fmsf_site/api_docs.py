"""The API's reference page, its OpenAPI schema, and Swagger UI, which draws it."""

import json
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.plumbing import build_mocked_view
from drf_spectacular.utils import extend_schema

from games.live.schemas import SocketFromClientSerializer, SocketFromServerSerializer

TAGS = {
    "Tables and matches": [
        "games.lobby.api",
        "games.lessons.api",
        "games.matches.api",
        "games.replays.api",
    ],
    "Fencing cards and decks": ["games.fencing.api"],
    "Codes and the binder": [
        "binder.api.redemptions",
        "binder.api.cards",
        "binder.api.collections",
    ],
    "Trades": ["binder.api.trades"],
    "Tournaments": ["tournaments.public.api", "tournaments.registration.api"],
    "Running a tournament": ["tournaments.control.api"],
    "Leaderboards": ["tournaments.leaderboards.api"],
    "Players": ["games.profiles.api"],
    "Your account": ["fmsf_site.accounts.api", "fmsf_site.userdata.api"],
}
"""The reference's headings, in order, and the modules whose views are listed under each."""


def add_tags(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """Put each route under the heading of its view's module, unless it names one itself."""
    headings = {module: tag for tag, modules in TAGS.items() for module in modules}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["tags"] = [headings.get(tag, tag) for tag in operation["tags"]]
    return result | {"tags": [{"name": tag} for tag in TAGS]}


def add_introduction_and_socket(
    result: dict[str, Any], generator: SchemaGenerator, **_: object
) -> dict[str, Any]:
    """OpenAPI has no place for a socket's messages, so add them as schemas and list them."""
    view = build_mocked_view("GET", "/", extend_schema(), generator.registry)
    lines = [Path(__file__).with_suffix(".md").read_text(encoding="utf-8")]
    senders = {
        "The server sends": SocketFromServerSerializer,
        "You send": SocketFromClientSerializer,
    }
    for sender, messages in senders.items():
        view.schema.resolve_serializer(messages, "response")
        lines += [f"{sender} these types:", ""]
        for serializer in messages.options:
            message = view.schema.resolve_serializer(serializer, "response")
            kind = message.name.removeprefix("Socket").lower()
            meaning = " ".join(message.schema["description"].split())
            lines.append(f"- `{kind}` ({message.name}). {meaning}")
        lines.append("")
    result["info"]["description"] = "\n".join(lines)
    return result | {"components": generator.registry.build({})}


@require_safe
@csp_update({"img-src": ["data:"]})  # Swagger UI's icons are inside its style sheet.
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")


@require_safe
@gzip_page
@cache_control(no_cache=True)
@conditional_page
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema_json(), content_type="application/json")


@require_safe
@gzip_page
@cache_control(no_cache=True)
@conditional_page
def swagger_ui(request: HttpRequest, name: str) -> HttpResponse:
    """Serve a file of Swagger UI. The package's 9 MB are kept out of the site's static files."""
    folder = files("drf_spectacular_sidecar") / "static/drf_spectacular_sidecar/swagger-ui-dist"
    media_type = "text/css" if name.endswith(".css") else "text/javascript"
    return HttpResponse((folder / name).read_bytes(), content_type=f"{media_type}; charset=utf-8")


@cache
def _schema_json() -> str:
    return json.dumps(SchemaGenerator().get_schema(public=True))


urlpatterns = [
    path("api/docs/", docs, name="api-docs"),
    path("api/docs/ui.js", swagger_ui, {"name": "swagger-ui-bundle.js"}, name="swagger-js"),
    path("api/docs/ui.css", swagger_ui, {"name": "swagger-ui.css"}, name="swagger-css"),
    path("api/openapi.json", schema, name="api-schema"),
]
