"""The docs' page, the schema that it shows, and Swagger UI, which draws it."""

import json
from functools import cache
from importlib.resources import files

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fmsf_site.core.middleware import send_file
from fmsf_site.core.static_files import StaticFile


@require_safe
@csp_update({"img-src": ["data:"]})  # Swagger UI's icons are inside its style sheet.
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return send_file(request, _schema())


@require_safe
def swagger_ui(request: HttpRequest, name: str) -> HttpResponse:
    return send_file(request, _swagger_file(name))


@cache
def _schema() -> StaticFile:
    from drf_spectacular.generators import SchemaGenerator

    described = SchemaGenerator().get_schema(public=True)
    return StaticFile("openapi.json", json.dumps(described).encode())


@cache
def _swagger_file(name: str) -> StaticFile:
    """As static files, the package's 9 MB would be in every process's memory from its start."""
    folder = files("drf_spectacular_sidecar") / "static/drf_spectacular_sidecar/swagger-ui-dist"
    return StaticFile(name, (folder / name).read_bytes())
