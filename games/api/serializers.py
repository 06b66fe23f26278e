from typing import Any

from rest_framework import serializers

from games.models import MAX_DECK_KEY, Match
from games.rules.protocol import Json


class SeatSerializer(serializers.Serializer[None]):
    deck = serializers.CharField(required=False, allow_blank=True, max_length=MAX_DECK_KEY)


class TableSerializer(SeatSerializer):
    """Types only. The service has the defaults and the limits."""

    game = serializers.CharField(required=False)
    seats = serializers.IntegerField(required=False)
    press_window = serializers.FloatField(required=False)
    sudden_death = serializers.BooleanField(required=False)
    bots = serializers.IntegerField(required=False)
    characters = serializers.CharField(required=False)
    level = serializers.CharField(required=False)
    clock = serializers.IntegerField(required=False)
    increment = serializers.IntegerField(required=False)
    private = serializers.BooleanField(required=False)
    rated = serializers.BooleanField(required=False)


class QuickSerializer(SeatSerializer):
    game = serializers.CharField(required=False)


class ListSerializer(serializers.Serializer[None]):
    show = serializers.ChoiceField(["open", "running", "mine"], default="open")


class BotSerializer(serializers.Serializer[None]):
    seat = serializers.IntegerField(required=False)
    level = serializers.CharField(required=False)


class MatchSerializer(serializers.ModelSerializer[Match]):
    seats = serializers.IntegerField(source="seat_count")
    players: Any = serializers.StringRelatedField(source="seats", many=True)
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Match
        fields = [
            *["id", "url", "game", "status", "seats", "players", "press_window", "characters"],
            *["clock", "increment", "rated", "private", "quick"],
        ]


def seated_at(match: Match, user_id: int) -> Json:
    """A table, with this user's place at it."""
    return {**MatchSerializer(match).data, "seat": match.seats.get(user=user_id).number}
