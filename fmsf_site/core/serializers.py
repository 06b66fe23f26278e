"""Fields and base serializers that the API's requests and answers share."""

from datetime import UTC
from typing import Any, TypeVar

from drf_spectacular.utils import extend_schema_field
from rest_framework.fields import (
    CharField,
    ChoiceField,
    DateTimeField,
    IntegerField,
    ListField,
    SerializerMethodField,
)
from rest_framework.serializers import Serializer

_T = TypeVar("_T")


class StringListField(ListField):
    child = CharField()


class IntegerListField(ListField):
    child = IntegerField()


class UTCDateTimeField(DateTimeField):
    timezone = UTC


class NullableCharField(CharField):
    """Shows an empty string as null."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(allow_null=True, **kwargs)

    def to_representation(self, value: Any) -> Any:
        return str(value) or None


class NullableChoiceField(ChoiceField):
    """Shows an empty string as null."""

    def __init__(self, choices: list[str], **kwargs: Any) -> None:
        super().__init__(choices, allow_null=True, **kwargs)

    def to_representation(self, value: Any) -> Any:
        return super().to_representation(value) or None


class FlatSerializer(Serializer[_T]):
    # `flatten` maps an attribute to a serializer, whose fields are shown beside this one's own.
    # Not a docstring, since the API's reference would show that for every subclass.
    flatten: dict[str, type[Serializer[Any]]]

    def get_fields(self) -> dict[str, Any]:
        fields = {}
        for attribute, serializer in self.flatten.items():
            for name, field in serializer().get_fields().items():
                field.source = f"{attribute}.{field.source or name}"
                fields[name] = field
        return fields | super().get_fields()


class SinglePageSerializer(Serializer[Any]):
    """A list that is too short ever to need a second page."""

    next = SerializerMethodField()

    @extend_schema_field({"type": "null"})
    def get_next(self, page: object) -> None:
        return None


class ErrorSerializer(Serializer[Any]):
    error = CharField(source="code", help_text="A code, for programs.")
    detail = CharField(help_text="Words for people.")
