from typing import Any

from rest_framework.request import Request
from rest_framework.serializers import Serializer


def read_body(serializer: type[Serializer[None]], request: Request) -> dict[str, Any]:
    """The request's fields. A bad one answers 400."""
    return _validated(serializer(data=request.data))


def read_query(serializer: type[Serializer[None]], request: Request) -> dict[str, Any]:
    return _validated(serializer(data=request.query_params))


def _validated(form: Serializer[None]) -> dict[str, Any]:
    form.is_valid(raise_exception=True)
    return dict(form.validated_data)
