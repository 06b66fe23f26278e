from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from rest_framework import serializers

from games.models import MAX_DECK_KEY, Match, Seat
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
    players = serializers.SerializerMethodField()
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Match
        fields = [
            *["id", "url", "game", "status", "seats", "players", "press_window", "characters"],
            *["clock", "increment", "rated", "private", "quick"],
        ]

    def get_players(self, match: Match) -> list[str]:
        known: dict[str, list[str]] | None = self.context.get("players")
        return [*map(str, match.seats.all())] if known is None else known[match.pk]


MATCH_COLUMNS = {*MatchSerializer.Meta.fields, "seat_count"} - {"url", "seats", "players"}


def described(matches: Sequence[Match]) -> Any:
    """The players are read as bare names, which takes a fraction of the time of their models."""
    players = defaultdict(list)
    seats = Seat.objects.filter(match__in=[match.pk for match in matches])
    rows = seats.values_list("match", "user__username", "number", "bot", "departure")
    for match_id, name, number, bot, departure in rows:
        players[match_id].append(name or str(Seat(number=number, bot=bot, departure=departure)))
    return MatchSerializer(matches, many=True, context={"players": players}).data


def seated_at(match: Match, user_id: int) -> Json:
    """A table, with this user's place at it."""
    return {**MatchSerializer(match).data, "seat": match.seats.get(user=user_id).number}
