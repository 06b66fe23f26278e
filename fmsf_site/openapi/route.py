"""What has to be said of a route. Its path's parameters and who may call it come from its view."""

from dataclasses import KW_ONLY, dataclass, field
from http import HTTPStatus
from typing import Any

from drf_spectacular.drainage import set_override
from rest_framework.serializers import Serializer

from fmsf_site.openapi.shapes import Shape


@dataclass(frozen=True)
class Route:
    summary: str
    answer: Shape | None = None
    """None for 204."""
    _: KW_ONLY
    about: str = ""
    status: int = HTTPStatus.OK
    media_type: str = "application/json"
    body: Serializer[Any] | None = None
    query: Serializer[Any] | dict[str, str] = field(default_factory=dict)
    """The view's own serializer, or the meaning of each parameter that is plain text."""
    also: dict[int, Shape] = field(default_factory=dict)
    """Other answers that are no refusals."""
    refusals: dict[int, str] = field(default_factory=dict)


def explained(serializer: type[Serializer[Any]], **meanings: str | Shape) -> Serializer[Any]:
    """The serializer that a view reads its request with, and what its fields mean.

    A shape is for a field whose values are checked later, so that the serializer cannot tell them.
    """
    form = serializer()
    for name, meaning in meanings.items():
        if isinstance(meaning, Shape):
            set_override(form.fields[name], "field", meaning.schema)
        else:
            form.fields[name].help_text = meaning
    return form
