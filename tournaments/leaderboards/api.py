from http import HTTPStatus
from typing import Any

from django.contrib.auth import get_user_model
from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from binder.presenters.collections import collector_of
from binder.services import collections
from fmsf_site.core.http import signed_in_id
from games.rules.registry import ENGINES
from tournaments.leaderboards import presenters
from tournaments.models.leaderboards import Standing
from tournaments.models.prizes import Prize
from tournaments.models.seasons import Season
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import AnyEntrant
from tournaments.services import prizes


class RatingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.IntegerField(source="user_id")
    name = serializers.CharField(source="user")
    rating = serializers.IntegerField()
    provisional = serializers.BooleanField(source="is_provisional")
    played = serializers.IntegerField()
    won = serializers.IntegerField()


class HistorySerializer(RatingSerializer):
    game = serializers.CharField(source="leaderboard.game")
    history = serializers.SerializerMethodField()

    def get_history(self, standing: Standing) -> list[dict[str, Any]]:
        return [step._asdict() for step in presenters.history_of(standing)]


class CollectorSerializer(serializers.Serializer[presenters.CollectorLine]):
    rank = serializers.IntegerField()
    player = serializers.IntegerField(source="user_id")
    name = serializers.CharField()
    different = serializers.IntegerField()
    copies = serializers.IntegerField()


class SeasonSerializer(serializers.ModelSerializer[Season]):
    season = serializers.SlugField(source="slug")

    class Meta:
        model = Season
        fields = ["season", "name", "first_day", "last_day"]


class PrizeSerializer(serializers.BaseSerializer[tuple[Prize, list[AnyEntrant]]]):
    def to_representation(self, offered: tuple[Prize, list[AnyEntrant]]) -> dict[str, Any]:
        prize, winners = offered
        return {
            "card": prize.card.slug,
            "for": prize.for_whom,
            "from_place": prize.from_place,
            "to_place": prize.to_place,
            "winners": [{"entrant": e.pk, "player": e.user_id, "name": str(e)} for e in winners],
        }


class _Public(ListAPIView[Any]):
    permission_classes = [AllowAny]


class _Board(_Public):
    """Each page also has the caller's own line, as `mine`."""

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        lines: Any = self.get_queryset()
        page = self.get_serializer(self.paginate_queryset(lines), many=True)
        response = self.get_paginated_response(page.data)
        mine, _ = presenters.find_line(lines, request.user.pk)
        response.data["mine"] = mine and self.get_serializer(mine).data
        return response


class RatingBoardView(_Board):
    serializer_class = RatingSerializer

    def get_queryset(self) -> Any:
        if self.kwargs["game"] not in ENGINES:
            raise Http404
        season = presenters.season_or_404(self.request.query_params.get("season", ""))
        return presenters.ratings(self.kwargs["game"], season)


class EventBoardView(_Board):
    serializer_class = RatingSerializer

    def get_queryset(self) -> Any:
        return presenters.event_board(get_object_or_404(Tournament, slug=self.kwargs["slug"]))


class CollectorBoardView(_Board):
    serializer_class = CollectorSerializer

    def get_queryset(self) -> Any:
        return presenters.collectors_board()


class CollectorBoardMembershipView(APIView):
    def get(self, request: Request) -> Response:
        return Response({"on_board": collector_of(signed_in_id(request)).on_board})

    def put(self, request: Request) -> Response:
        collections.set_on_board(user_id=signed_in_id(request), on_board=True)
        return Response(status=HTTPStatus.NO_CONTENT)

    def delete(self, request: Request) -> Response:
        collections.set_on_board(user_id=signed_in_id(request), on_board=False)
        return Response(status=HTTPStatus.NO_CONTENT)


class SeasonListView(_Public):
    serializer_class = SeasonSerializer

    def get_queryset(self) -> Any:
        return presenters.seasons()


class RatingHistoryView(_Public):
    serializer_class = HistorySerializer

    def get_queryset(self) -> Any:
        player = get_object_or_404(get_user_model(), pk=self.kwargs["player_id"], is_active=True)
        standings = Standing.objects.filter(user=player).select_related("leaderboard", "user")
        return standings.order_by("leaderboard__game")


class PrizeListView(_Public):
    serializer_class = PrizeSerializer

    def get_queryset(self) -> Any:
        return list(prizes.winners(get_object_or_404(Tournament, slug=self.kwargs["slug"])).items())
