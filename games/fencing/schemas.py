"""The face of a fencing card, as both the card list and a bout's view show it."""

from typing import Any

from rest_framework.fields import CharField, DictField
from rest_framework.serializers import Serializer


class FaceSerializer(Serializer[Any]):
    name = CharField()
    type = CharField()
    type_name = CharField()
    text = CharField()
    flavour = CharField()
    art = CharField()
    data: Any = DictField()
