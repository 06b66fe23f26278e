"""Serializers for tables, and for the requests that open and fill them."""

from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema_field
from rest_framework import fields
from rest_framework.serializers import Serializer

from games.bots import BOTS
from games.matches.services.tables import USUAL_POOL
from games.models import MAX_DECK_KEY, CharacterPool, Match
from games.rules.protocol import Json
from games.rules.registry import ENGINES, MAX_SEATS

# Requests check only types. The services have the defaults and limits, which these fields publish.


class UncheckedIntegerField(fields.IntegerField):
    def run_validators(self, value: int) -> None:
        pass


class UncheckedFloatField(fields.FloatField):
    def run_validators(self, value: float) -> None:
        pass


@extend_schema_field(
    {
        "type": "integer",
        "anyOf": [
            {"minimum": 0, "maximum": 0},
            {"minimum": settings.FMSF_MIN_CLOCK, "maximum": settings.FMSF_MAX_CLOCK},
        ],
    }
)
class ClockField(fields.IntegerField):
    pass


@extend_schema_field(fields.ChoiceField(list(ENGINES)))
class GameField(fields.CharField):
    def __init__(self) -> None:
        super().__init__(required=False, help_text="`fmsf`, the default, or `fencing`.")


@extend_schema_field(fields.ChoiceField([level for bots in BOTS.values() for level in bots]))
class LevelField(fields.CharField):
    def __init__(self) -> None:
        super().__init__(required=False, help_text="The bots' level: `easy` by default.")


@extend_schema_field(fields.ChoiceField([*CharacterPool.values, USUAL_POOL]))
class CharacterPoolField(fields.CharField):
    pass


class SeatRequestSerializer(Serializer[None]):
    deck = fields.CharField(
        required=False,
        allow_blank=True,
        max_length=MAX_DECK_KEY,
        help_text="In fencing, the id of a starter deck or of one of your own. The default is the "
        "first starter deck. It is checked and copied as you sit down, so no later edit reaches "
        "the bout or its sudden death. Nobody else is told which it is until the match is over.",
    )


class QuickRequestSerializer(SeatRequestSerializer):
    game = GameField()


class TableRequestSerializer(SeatRequestSerializer):
    game = GameField()
    seats = UncheckedIntegerField(
        required=False, min_value=2, max_value=MAX_SEATS, help_text="2 by default. Fencing has 2."
    )
    press_window = UncheckedFloatField(
        required=False,
        min_value=0,
        max_value=settings.FMSF_MAX_PRESS_WINDOW,
        help_text="Seconds: 1 by default, and 0 for none. Fencing always has 0.",
    )
    sudden_death = fields.BooleanField(required=False, help_text="Whether a tie is played off.")
    bots = UncheckedIntegerField(
        required=False,
        min_value=0,
        max_value=MAX_SEATS - 1,
        help_text="How many of the last seats go to bots. Each brings a random starter deck.",
    )
    characters = CharacterPoolField(
        required=False,
        help_text="What the players pick from: `none`, the default, `all`, `owned` or `starter`. "
        "`usual` is `starter` if rated, and `all` if not. Fencing has none.",
    )
    level = LevelField()
    clock = ClockField(
        required=False,
        help_text="Each seat's seconds, from 5 to 3600. The default is 0, for none, and 300 at a "
        "rated table.",
    )
    increment = UncheckedIntegerField(
        required=False,
        min_value=0,
        max_value=settings.FMSF_MAX_INCREMENT,
        help_text="The seconds that a move earns. It needs a clock.",
    )
    private = fields.BooleanField(
        required=False,
        help_text="Keeps it off the lists. Its id is all that it takes to join or watch.",
    )
    rated = fields.BooleanField(
        required=False,
        help_text="Counts for the leaderboard. Such a table has no guests or bots, always has a "
        "clock, and draws lots for the lead. It starts unrated if two of its players have had "
        "three rated results in seven days: see `repeat` in its view.",
    )


class BotRequestSerializer(Serializer[None]):
    seat = fields.IntegerField(required=False, help_text="Without one, all of them.")
    level = LevelField()


class TableSerializer(Serializer[Any]):
    id = fields.CharField()
    url = fields.CharField(source="get_absolute_url", help_text="The path of its page.")
    game = fields.ChoiceField(list(ENGINES))
    status = fields.ChoiceField(Match.Status.values)
    seats = fields.IntegerField(source="seat_count")
    players = fields.SerializerMethodField()
    press_window = fields.FloatField()
    characters = fields.ChoiceField(
        CharacterPool.values, help_text="What the players pick their Characters from."
    )
    clock = fields.IntegerField()
    increment = fields.IntegerField()
    rated = fields.BooleanField()
    private = fields.BooleanField()
    quick = fields.BooleanField()

    def get_players(self, match: Match) -> list[str]:
        """Their names."""
        known: dict[str, list[str]] | None = self.context.get("players")
        return [*map(str, match.seats.all())] if known is None else known[match.pk]


class SeatedTableSerializer(TableSerializer):
    seat = fields.SerializerMethodField()

    def get_seat(self, match: Match) -> int:
        """Yours."""
        return match.seats.get(user=self.context["user_id"]).number


def seated_table(match: Match, user_id: int) -> Json:
    return SeatedTableSerializer(match, context={"user_id": user_id}).data
