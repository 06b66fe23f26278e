"""The site's conventions for drf-spectacular, which describes the API from its views.

A handler's docstring, or else its view's, is published: the first line as the route's summary, and
the rest as its description. A serializer's docstring and its fields' `help_text` are published too.
"""

import inspect
import re
from http import HTTPStatus
from typing import Any

from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.utils import Direction, OpenApiResponse
from rest_framework.serializers import Serializer

from fmsf_site.core.serializers import ErrorSerializer

NO_CONTENT: dict[int, Any] = {204: OpenApiResponse(description="Done.")}


def refusal(codes: str) -> OpenApiResponse:
    """Describe an error status of a route by its codes, for `extend_schema(responses=...)`."""
    return OpenApiResponse(ErrorSerializer, codes)


TOO_MANY_WRONG_CODES = refusal("`throttled`: too many wrong codes. See `Retry-After`.")


class AutoSchema(openapi.AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        if (operation := super().get_operation(*args, **kwargs)) is None:
            return None
        responses = operation["responses"]
        for status, response in responses.items():
            response["description"] = response["description"] or HTTPStatus(int(status)).phrase
        error = self.resolve_serializer(ErrorSerializer, "response")
        responses["default"] = {
            "description": "A refusal, or a failure of the site.",
            "content": {"application/json": {"schema": error.ref}},
        }
        return operation

    def get_operation_id(self) -> str:
        route = f"{self.method} {self.path.removeprefix('/api/v1/')}"
        return "_".join(re.findall(r"[a-z]+", route.lower()))

    def get_tags(self) -> list[str]:
        """Return the view's module, which the finished schema replaces with a heading."""
        return [self.view.__module__]

    def get_summary(self) -> str:
        return self._docstring().partition("\n")[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        return self._docstring().partition("\n")[2].strip()

    def get_request_serializer(self) -> Any:
        """Never return `serializer_class`, which on this site describes only the answer."""
        return getattr(self.view, "request_serializer", None)

    def get_serializer_name(self, serializer: Serializer[Any], direction: Direction) -> str:
        """Drop "Request" from a class's name, since drf-spectacular adds it."""
        return type(serializer).__name__.removesuffix("RequestSerializer")

    def _docstring(self) -> str:
        handler = getattr(self.view, self.method.lower())
        text = inspect.cleandoc(handler.__doc__ or self.view.__doc__ or "")
        # Swagger UI would show each wrapped line's end as a break.
        return re.sub(r"(?<!\n)\n(?![\n-]) *", " ", text)


class AnyOfSerializer(Serializer[Any]):
    """Describes a value that fits any of `options`.

    PolymorphicProxySerializer gives `oneOf`, which rejects a value that fits two of them.
    """

    options: list[type[Serializer[Any]]]


class AnyOfExtension(OpenApiSerializerExtension):
    target_class = AnyOfSerializer
    match_subclasses = True

    def map_serializer(self, auto_schema: openapi.AutoSchema, direction: Direction) -> Any:
        refs = [auto_schema.resolve_serializer(one, direction).ref for one in self.target.options]
        return {"anyOf": refs, "description": self.target.__doc__}
