from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from binder.base.api import read_body
from binder.base.web import signed_in_id
from games import positions, queries
from games.models import Match
from games.presenting import view_of
from games.services import seating


class TableSerializer(serializers.Serializer[None]):
    """Types only. The service has the defaults and the limits."""

    game = serializers.CharField(required=False)
    seats = serializers.IntegerField(required=False)
    press_window = serializers.FloatField(required=False)
    sudden_death = serializers.BooleanField(required=False)
    bots = serializers.IntegerField(required=False)


class BotSerializer(serializers.Serializer[None]):
    seat = serializers.IntegerField(required=False)
    level = serializers.CharField(required=False)


class MatchSerializer(serializers.ModelSerializer[Match]):
    seats = serializers.IntegerField(source="seat_count")
    players: Any = serializers.StringRelatedField(source="seats", many=True)
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Match
        fields = ["id", "url", "game", "status", "seats", "players", "press_window"]


class Matches(ListAPIView[Match]):
    serializer_class = MatchSerializer

    def get_queryset(self) -> QuerySet[Match]:
        return queries.open_tables()

    def post(self, request: Request) -> Response:
        table = read_body(TableSerializer, request)
        match = seating.open_table(user_id=signed_in_id(request), **table)
        return Response({**MatchSerializer(match).data, "seat": 0}, HTTPStatus.CREATED)


class MatchView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, match_id: str) -> Response:
        return Response(view_of(positions.load(match_id), request.user.pk))


class Join(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        return Response({"seat": seating.join(match_id=match_id, user_id=signed_in_id(request))})


class Bots(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        wanted = read_body(BotSerializer, request)
        seats = seating.add_bots(match_id=match_id, user_id=signed_in_id(request), **wanted)
        return Response({"seats": seats})


class Leave(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        seating.leave(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class Record(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, match_id: str) -> Response:
        return Response(queries.record_of(positions.load(match_id).match))
