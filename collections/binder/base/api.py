from typing import Any

from rest_framework.request import Request
from rest_framework.serializers import Serializer


def read_body(serializer: type[Serializer[None]], request: Request) -> dict[str, Any]:
    """The request's fields. A bad one answers 400."""
    form = serializer(data=request.data)
    form.is_valid(raise_exception=True)
    return dict(form.validated_data)
