"""The API's reference page, its OpenAPI schema, and Swagger UI, which draws it."""

import json
from functools import cache
from importlib.resources import files

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe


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
    from drf_spectacular.generators import SchemaGenerator

    return json.dumps(SchemaGenerator().get_schema(public=True))
