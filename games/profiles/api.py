from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import fields
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from fmsf_site.core.api import read_query
from fmsf_site.core.openapi import refusal
from fmsf_site.core.serializers import FlatSerializer
from games.profiles.history import BEST_FIRST, PlayedMatch
from games.profiles.players import Opponent, get_active_player
from games.profiles.stats import PlayerStats
from games.rules.protocol import Json
from games.rules.registry import ENGINES

HIDDEN_PLAYER = refusal(
    "`not-found`: also for a player who is in no public list, and has never met you."
)


class HistoryQuerySerializer(Serializer[None]):
    game = fields.ChoiceField(list(ENGINES), required=False)
    opponent = fields.CharField(required=False, help_text="An opponent's `key`.")


class TallySerializer(Serializer[Any]):
    played = fields.IntegerField()
    won = fields.IntegerField()
    drawn = fields.IntegerField()
    lost = fields.IntegerField()


class ProfileSerializer(Serializer[Any]):
    id = fields.IntegerField(source="player.pk")
    name = fields.CharField(source="player.get_username")
    guest = fields.BooleanField(source="player.is_guest")
    url = fields.SerializerMethodField()
    totals = fields.DictField(child=TallySerializer(), help_text="By game.")

    def get_url(self, profile: Json) -> str:
        return reverse("games:profile", args=[profile["player"].pk])


class OpponentSerializer(Serializer[Opponent]):
    key = fields.CharField(
        help_text="That id, that level, or `former` for all whose accounts are gone."
    )
    name = fields.CharField()
    id = fields.IntegerField(allow_null=True, help_text="A person's.")
    bot = fields.CharField(allow_null=True, help_text="A bot's level.")


class OpponentTallySerializer(FlatSerializer[Any]):
    flatten = {"opponent": OpponentSerializer, "tally": TallySerializer}

    def to_representation(self, pair: Any) -> Json:
        opponent, tally = pair
        return super().to_representation({"opponent": opponent, "tally": tally})


class RivalSerializer(FlatSerializer[Any]):
    flatten = {"opponent": OpponentSerializer}
    score = fields.IntegerField()
    result = fields.ChoiceField(BEST_FIRST, help_text="The player's, against them.")


class PlayedMatchSerializer(Serializer[PlayedMatch]):
    id = fields.CharField()
    game = fields.ChoiceField(list(ENGINES))
    date = fields.DateField(source="day")
    result = fields.ChoiceField(BEST_FIRST)
    score = fields.IntegerField()
    opponents = RivalSerializer(source="rivals", many=True)
    ending = fields.CharField()
    sudden_death = fields.BooleanField()
    taken_over = fields.BooleanField(help_text="The player left, and a bot played on.")
    private = fields.BooleanField()
    replay = fields.SerializerMethodField()

    def get_replay(self, played: PlayedMatch) -> str:
        """The path of its page."""
        return reverse("games:replay", args=[played.id])


class ProfileView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses={200: ProfileSerializer, 404: HIDDEN_PLAYER})
    def get(self, request: Request, user_id: int) -> Response:
        """Get a profile.

        A player's id is in a match's view.
        """
        player = get_active_player(user_id, viewer_id=request.user.pk)
        totals = PlayerStats(user_id, viewer_id=request.user.pk).by_game()
        return Response(ProfileSerializer({"player": player, "totals": totals}).data)


@extend_schema(parameters=[HistoryQuerySerializer])
class MatchHistoryView(ListAPIView[Any]):
    """List a player's matches, the latest first."""

    permission_classes = [AllowAny]
    serializer_class = PlayedMatchSerializer

    def get_queryset(self) -> Any:
        wanted = read_query(HistoryQuerySerializer, self.request)
        return _stats(self.request, self.kwargs["user_id"]).matches(**wanted)


@extend_schema(parameters=[HistoryQuerySerializer])
class OpponentListView(ListAPIView[Any]):
    """List a player's opponents, the most often met first."""

    permission_classes = [AllowAny]
    serializer_class = OpponentTallySerializer

    def get_queryset(self) -> Any:
        stats = _stats(self.request, self.kwargs["user_id"])
        return stats.by_opponent(**read_query(HistoryQuerySerializer, self.request))


def _stats(request: Request, user_id: int) -> PlayerStats:
    viewer_id = request.user.pk
    return PlayerStats(get_active_player(user_id, viewer_id=viewer_id).pk, viewer_id=viewer_id)
