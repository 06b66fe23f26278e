"""Describes the socket's messages for the API's reference. These serializers never run."""

from typing import Any

from rest_framework.fields import CharField, ChoiceField, IntegerField
from rest_framework.serializers import Serializer

from fmsf_site.core.openapi import AnyOfSerializer
from fmsf_site.core.serializers import IntegerListField
from games.live.protocol import PHRASES
from games.matches.schemas import MoveSerializer, TimesSerializer, ViewSerializer


class SocketHeldSerializer(Serializer[Any]):
    """Your move waits for the Press window to close."""

    type = ChoiceField(["held"])
    seq = IntegerField()


class SocketRefusedSerializer(Serializer[Any]):
    """Your move was not played. The socket stays open."""

    type = ChoiceField(["refused"])
    reason = CharField()


class SocketPresenceSerializer(Serializer[Any]):
    """The people who have a socket open. Sent after the first view, and on a change."""

    type = ChoiceField(["presence"])
    connected = IntegerListField()
    watching = IntegerField()


class SocketTimeSerializer(TimesSerializer):
    """Somebody's time has stopped or started again. These replace the latest view's fields."""

    type = ChoiceField(["time"])


class SocketSaidSerializer(Serializer[Any]):
    """A player's phrase."""

    type = ChoiceField(["said"])
    seat = IntegerField()
    phrase = ChoiceField(list(PHRASES))
    text = CharField()


class SocketHushedSerializer(Serializer[Any]):
    """Your phrase was not passed on."""

    type = ChoiceField(["hushed"])
    reason = CharField()


class SocketPongSerializer(Serializer[Any]):
    """The answer to a ping."""

    type = ChoiceField(["pong"])


class SocketFromServerSerializer(AnyOfSerializer):
    """A message that the server sends."""

    options = [
        ViewSerializer,
        SocketHeldSerializer,
        SocketRefusedSerializer,
        SocketPresenceSerializer,
        SocketTimeSerializer,
        SocketSaidSerializer,
        SocketHushedSerializer,
        SocketPongSerializer,
    ]


class SocketMoveSerializer(Serializer[Any]):
    """Plays a move."""

    type = ChoiceField(["move"])
    seq = IntegerField(help_text="Of the view acted on.")
    move = MoveSerializer()


class SocketArmSerializer(Serializer[Any]):
    """Keeps a Press for the next window. Only your own views show it."""

    type = ChoiceField(["arm"])
    seq = IntegerField(required=False, help_text="Of the view that you have, if it may be old.")
    move = MoveSerializer(allow_null=True, help_text="Null takes it back.")


class SocketSaySerializer(Serializer[Any]):
    """Says one of the set phrases. For players."""

    type = ChoiceField(["say"])
    phrase = ChoiceField(list(PHRASES))


class SocketPingSerializer(Serializer[Any]):
    """Tests the line."""

    type = ChoiceField(["ping"])


class SocketFromClientSerializer(AnyOfSerializer):
    """A message that you send."""

    options = [SocketMoveSerializer, SocketArmSerializer, SocketSaySerializer, SocketPingSerializer]
