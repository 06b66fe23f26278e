"""The routes that lead to a table."""

from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from binder.base.api import read_body, read_query
from binder.base.web import signed_in_id
from games import queries
from games.api.serializers import (
    MATCH_COLUMNS,
    ListSerializer,
    MatchSerializer,
    QuickSerializer,
    TableSerializer,
    described,
    seated_at,
)
from games.models import Match
from games.services import pairing, seating

LISTS = {
    "open": queries.open_tables,
    "running": queries.running_matches,
    "mine": queries.matches_of,
}


class Matches(ListAPIView[Match]):
    serializer_class = MatchSerializer

    def get_queryset(self) -> QuerySet[Match]:
        shown = read_query(ListSerializer, self.request)["show"]
        return LISTS[shown](self.request.user.pk).prefetch_related(None).only(*MATCH_COLUMNS)

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return self.get_paginated_response(
            described(self.paginate_queryset(self.get_queryset()) or [])
        )

    def post(self, request: Request) -> Response:
        user_id = signed_in_id(request)
        match = seating.open_table(user_id=user_id, **read_body(TableSerializer, request))
        return Response(seated_at(match, user_id), HTTPStatus.CREATED)


class Quick(APIView):
    def post(self, request: Request) -> Response:
        user_id = signed_in_id(request)
        match = pairing.pair(user_id=user_id, **read_body(QuickSerializer, request))
        return Response(seated_at(match, user_id))
