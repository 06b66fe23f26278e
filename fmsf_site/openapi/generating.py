"""Hands the descriptions in `routes/` to drf-spectacular, so that the views stay short."""

import re
from http import HTTPStatus
from importlib.resources import files
from typing import Any

from drf_spectacular.drainage import warn
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

from fmsf_site.openapi import socket
from fmsf_site.openapi.route import Route
from fmsf_site.openapi.routes import CHAPTERS
from fmsf_site.openapi.shapes import ERROR, NAMED, Shape
from games.rules.protocol import Json

PREFIX = "/api/v1/"
ROUTES = {key: (title, one) for title, routes in CHAPTERS.items() for key, one in routes.items()}


class DescribedSchema(AutoSchema):
    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: Any
    ) -> Json | None:
        self.key = f"{method} {path.removeprefix(PREFIX)}"
        if self.key not in ROUTES:
            warn(f'Describe "{self.key}" in fmsf_site/openapi/routes/.')
            return None
        self.chapter, self.route = ROUTES[self.key]
        operation = super().get_operation(path, path_regex, path_prefix, method, registry)
        return operation and operation | {"responses": _responses(self.route)}

    def get_operation_id(self) -> str:
        return "_".join(re.findall(r"[a-z]+", self.key.lower()))

    def get_tags(self) -> list[str]:
        return [self.chapter]

    def get_summary(self) -> str:
        return self.route.summary

    def get_description(self) -> str:  # type: ignore[override]
        return self.route.about

    def get_request_serializer(self) -> Any:
        return self.route.body

    def get_response_serializers(self) -> Any:
        return {}  # Most answers are built by hand, so there is no serializer to read them from.

    def get_override_parameters(self) -> list[Any]:
        query, answer = self.route.query, self.route.answer
        parameters: list[Any] = (
            [OpenApiParameter(name, description=meaning) for name, meaning in query.items()]
            if isinstance(query, dict)
            else [query]
        )
        if answer and "previous" in answer.fields:
            parameters.append(OpenApiParameter("page", int, description="Counted from 1."))
        return parameters


def finish(result: Json, **_: object) -> Json:
    """Adds what belongs to no one route."""
    introduction = files(__package__).joinpath("introduction.md").read_text(encoding="utf-8")
    result["info"]["description"] = introduction + socket.list_of_messages()
    result["tags"] = [{"name": title} for title in CHAPTERS]
    schemas = result["components"]["schemas"] | NAMED
    result["components"]["schemas"] = dict(sorted(schemas.items()))
    return result


def in_written_order(endpoint: tuple[str, str, str, Any]) -> int:
    path, _, method, _ = endpoint
    key = f"{method} {path.removeprefix(PREFIX)}".replace("{pk}", "{id}")
    return [*ROUTES, key].index(key)


def _responses(route: Route) -> Json:
    responses: Json = {}
    if route.answer is None:
        responses["204"] = {"description": "Done."}
    else:
        for status, shape in ({route.status: route.answer} | route.also).items():
            words = shape.schema.get("description", HTTPStatus(status).phrase)
            responses[str(status)] = _response(words, shape, route.media_type)
    for status, words in route.refusals.items():
        responses[str(status)] = _response(words, ERROR)
    return responses | {"default": _response("A refusal, or a failure of the site.", ERROR)}


def _response(words: str, shape: Shape, media_type: str = "application/json") -> Json:
    return {"description": words, "content": {media_type: {"schema": shape.schema}}}
