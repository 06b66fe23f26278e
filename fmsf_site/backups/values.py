"""Values as a backup spells them, which is the same for both databases."""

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

_PLAIN = (models.CharField, models.TextField, models.IntegerField, models.BooleanField)


def select_expression(field: Field) -> str | Cast:
    """JSON travels as its text, which keeps its null apart from the database's."""
    is_json = isinstance(field, models.JSONField)
    return Cast(field.attname, models.TextField()) if is_json else field.attname


def _spelled(value: object) -> str:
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


_encoder = json.JSONEncoder(separators=(",", ":"), default=_spelled)


def encode_line(value: object) -> bytes:
    return f"{_encoder.encode(value)}\n".encode()


def decoder_for(field: Field) -> Callable[[Any], Any]:
    """From a value in a backup, other than null, to what this database takes."""
    while isinstance(field, models.ForeignKey):
        field = field.target_field
    if isinstance(field, _PLAIN):
        return lambda value: value
    if isinstance(field, models.JSONField):
        # Spelled again as Django would, since SQLite compares it as text.
        return lambda text: json.dumps(json.loads(text))
    connection = connections["default"]
    if isinstance(field, models.BinaryField):
        return lambda text: bytes(field.to_python(text))
    return lambda value: field.get_db_prep_save(field.to_python(value), connection)
