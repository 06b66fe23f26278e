"""The API's parser, pagination and error handler. An error is {"error": CODE, "detail": TEXT}."""

from collections.abc import Mapping
from http import HTTPStatus
from io import BytesIO
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import Http404
from rest_framework import exceptions, pagination, parsers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from fmsf_site.core.errors import Refusal
from fmsf_site.core.json_depth import TOO_DEEP, is_too_deep
from fmsf_site.core.throttles.guesses import TooManyGuesses


class BoundedJSONParser(parsers.JSONParser):
    """Refuses a body that is too large or too deeply nested."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise RequestDataTooBig
        try:
            value = super().parse(BytesIO(body), media_type, parser_context)
        except RecursionError:
            raise exceptions.ParseError(TOO_DEEP) from None
        if is_too_deep(value):
            raise exceptions.ParseError(TOO_DEEP)
        return value


class Pagination(pagination.PageNumberPagination):
    page_query_description = "Counted from 1."

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        properties = {
            "count": {"type": "integer", "description": "On all the pages together."},
            "next": {"type": ["string", "null"], "description": "The next page's address."},
            "previous": {"type": ["string", "null"]},
            "results": schema,
        }
        return {"type": "object", "properties": properties, "required": list(properties)}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import exception_handler  # That module imports this one's parser.

    if isinstance(error, RequestDataTooBig | TooManyFieldsSent):
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
        fields = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        detail = f"A request can be at most {limit} KB, in at most {fields} fields."
        error = Refusal("too-large", detail, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    if isinstance(error, Refusal):
        headers = {"Retry-After": str(error.seconds)} if isinstance(error, TooManyGuesses) else {}
        return Response(error.as_json(), error.status, headers=headers)

    if isinstance(error, Http404):
        error = exceptions.NotFound()
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        code = error.default_code.replace("_", "-")
        # It may repeat what was sent, and that may be half an emoji.
        detail = _as_text(error.detail).encode(errors="backslashreplace").decode()
        response.data = {"error": code, "detail": detail}
    return response


def _as_text(detail: object) -> str:
    if isinstance(detail, dict):
        return " ".join(
            _as_text(problem) if field == "non_field_errors" else f"{field}: {_as_text(problem)}"
            for field, problem in detail.items()
        )
    if isinstance(detail, list):
        return " ".join(map(_as_text, detail))
    return str(detail)


def read_body(serializer: type[Serializer[None]], request: Request) -> dict[str, Any]:
    """Return the body's validated fields. A bad one answers 400."""
    return _validated(serializer(data=request.data))


def read_query(serializer: type[Serializer[None]], request: Request) -> dict[str, Any]:
    return _validated(serializer(data=request.query_params))


def _validated(form: Serializer[None]) -> dict[str, Any]:
    form.is_valid(raise_exception=True)
    return dict(form.validated_data)
