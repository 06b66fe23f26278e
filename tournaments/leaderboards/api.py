from http import HTTPStatus
from typing import Any

from django.contrib.auth import get_user_model
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import fields
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from binder.presenters.collections import collector_of
from binder.services import collections
from fmsf_site.core.api import Pagination
from fmsf_site.core.http import signed_in_id
from fmsf_site.core.openapi import NO_CONTENT, refusal
from games.rules.registry import ENGINES
from tournaments.leaderboards import presenters
from tournaments.models.leaderboards import Season, Standing
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import AnyEntrant
from tournaments.services import prizes


class RatingSerializer(Serializer[Any]):
    rank = fields.IntegerField()
    player = fields.IntegerField(source="user_id", help_text="The user's id.")
    name = fields.CharField(source="user")
    rating = fields.IntegerField()
    provisional = fields.BooleanField(
        source="is_provisional",
        help_text="It rests on fewer than five different opponents, and ranks below the rest.",
    )
    played = fields.IntegerField()
    won = fields.IntegerField()


class RatingPointSerializer(Serializer[Any]):
    played = fields.IntegerField()
    day = fields.DateField()
    rating = fields.IntegerField()


class RatingHistorySerializer(RatingSerializer):
    game = fields.ChoiceField(list(ENGINES), source="leaderboard.game")
    history = RatingPointSerializer(
        source="history_points",
        many=True,
        help_text="Past 64 matches it has the first, the last, and evenly spaced ones between.",
    )


class CollectorSerializer(Serializer[presenters.CollectorLine]):
    rank = fields.IntegerField()
    player = fields.IntegerField(source="user_id", help_text="The user's id.")
    name = fields.CharField()
    different = fields.IntegerField()
    copies = fields.IntegerField()


class MembershipSerializer(Serializer[Any]):
    on_board = fields.BooleanField()


class SeasonSerializer(Serializer[Season]):
    season = fields.CharField(source="slug", help_text="Its slug.")
    name = fields.CharField()
    first_day = fields.DateField()
    last_day = fields.DateField()


class PrizeWinnerSerializer(Serializer[AnyEntrant]):
    entrant = fields.IntegerField(source="pk")
    player = fields.IntegerField(source="user_id", allow_null=True)
    name = fields.CharField(source="__str__")


class PrizeSerializer(Serializer[Any]):
    card = fields.CharField(source="prize.card.slug")
    from_place = fields.IntegerField(source="prize.from_place")
    to_place = fields.IntegerField(source="prize.to_place", allow_null=True)
    winners = PrizeWinnerSerializer(many=True)

    def get_fields(self) -> dict[str, Any]:
        for_whom = fields.CharField(source="prize.for_whom", help_text="In words.")
        return super().get_fields() | {"for": for_whom}  # A keyword in Python.


class BoardPagination(Pagination):
    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        page = super().get_paginated_response_schema(schema)
        page["required"].append("mine")
        page["properties"]["mine"] = {
            "anyOf": [schema["items"], {"type": "null"}],
            "description": "Your own line, on every page.",
        }
        return page


class PublicListView(ListAPIView[Any]):
    permission_classes = [AllowAny]


class BoardView(PublicListView):
    """A leaderboard, each page of which also has the caller's own line, as `mine`."""

    pagination_class = BoardPagination

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        lines: Any = self.get_queryset()
        page = self.get_serializer(self.paginate_queryset(lines), many=True)
        response = self.get_paginated_response(page.data)
        mine, _ = presenters.find_line(lines, request.user.pk)
        response.data["mine"] = mine and self.get_serializer(mine).data
        return response


@extend_schema(parameters=[OpenApiParameter("season", description="A year, or a season's slug.")])
class RatingBoardView(BoardView):
    """List the ratings of fmsf or fencing."""

    serializer_class = RatingSerializer

    def get_queryset(self) -> Any:
        if self.kwargs["game"] not in ENGINES:
            raise Http404
        season = presenters.season_or_404(self.request.query_params.get("season", ""))
        return presenters.ratings(self.kwargs["game"], season)


class EventBoardView(BoardView):
    """List one event's ratings."""

    serializer_class = RatingSerializer

    def get_queryset(self) -> Any:
        return presenters.event_board(get_object_or_404(Tournament, slug=self.kwargs["slug"]))


class CollectorBoardView(BoardView):
    """List the collectors."""

    serializer_class = CollectorSerializer

    def get_queryset(self) -> Any:
        return presenters.collectors_board()


class CollectorBoardMembershipView(APIView):
    @extend_schema(responses=MembershipSerializer)
    def get(self, request: Request) -> Response:
        """See whether you are listed."""
        return Response(MembershipSerializer(collector_of(signed_in_id(request))).data)

    @extend_schema(responses={**NO_CONTENT, 403: refusal("`guest`.")})
    def put(self, request: Request) -> Response:
        """Join the collectors."""
        collections.set_on_board(user_id=signed_in_id(request), on_board=True)
        return Response(status=HTTPStatus.NO_CONTENT)

    @extend_schema(responses=NO_CONTENT)
    def delete(self, request: Request) -> Response:
        """Leave the collectors."""
        collections.set_on_board(user_id=signed_in_id(request), on_board=False)
        return Response(status=HTTPStatus.NO_CONTENT)


class SeasonListView(PublicListView):
    """List the seasons that have begun."""

    serializer_class = SeasonSerializer

    def get_queryset(self) -> Any:
        return presenters.seasons()


class RatingHistoryView(PublicListView):
    """List a player's ratings."""

    serializer_class = RatingHistorySerializer

    def get_queryset(self) -> Any:
        player = get_object_or_404(get_user_model(), pk=self.kwargs["player_id"], is_active=True)
        standings = Standing.objects.filter(user=player).select_related("leaderboard", "user")
        return standings.order_by("leaderboard__game")


class PrizeListView(PublicListView):
    """List an event's prizes."""

    serializer_class = PrizeSerializer

    def get_queryset(self) -> Any:
        winners = prizes.winners(get_object_or_404(Tournament, slug=self.kwargs["slug"]))
        return [{"prize": prize, "winners": entrants} for prize, entrants in winners.items()]
