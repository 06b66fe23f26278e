"""Encode and decode column values, in one form for both databases."""

import json
from base64 import b64encode
from collections.abc import Callable
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import connections, models
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

Field = models.Field[Any, Any]

_JSON_NATIVE_FIELDS = (models.CharField, models.TextField, models.IntegerField, models.BooleanField)


def select_expression(field: Field) -> str | Cast:
    """Return what to select for a field. JSON is read as text, to tell its null from NULL."""
    is_json = isinstance(field, models.JSONField)
    return Cast(field.attname, models.TextField()) if is_json else field.attname


def _to_json(value: object) -> str:
    # Django's own encoder would drop microseconds.
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
        case UUID() | Decimal():
            return str(value)
    raise TypeError(f"A backup has no spelling for {type(value).__name__}.")


_encoder = json.JSONEncoder(separators=(",", ":"), default=_to_json)


def encode_line(value: object) -> bytes:
    return f"{_encoder.encode(value)}\n".encode()


def decoder_for(field: Field) -> Callable[[Any], Any]:
    """Return a function that turns a backup's value, other than null, into this database's."""
    while isinstance(field, models.ForeignKey):
        field = field.target_field
    if isinstance(field, _JSON_NATIVE_FIELDS):
        return lambda value: value
    if isinstance(field, models.JSONField):
        # Encoded again as Django would, since SQLite compares it as text.
        return lambda text: json.dumps(json.loads(text))
    connection = connections["default"]
    if isinstance(field, models.BinaryField):
        return lambda text: bytes(field.to_python(text))
    return lambda value: field.get_db_prep_save(field.to_python(value), connection)
