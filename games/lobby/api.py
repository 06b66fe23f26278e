"""The routes that lead to a table."""

from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fmsf_site.core.api import read_body, read_query
from fmsf_site.core.http import signed_in_id
from games.lobby import quick_pairing
from games.matches import queries
from games.matches.serializers import (
    MATCH_COLUMNS,
    ListSerializer,
    MatchSerializer,
    QuickSerializer,
    TableSerializer,
    described,
    seated_at,
)
from games.matches.services import tables
from games.models import Match

LISTS = {
    "open": queries.open_tables,
    "running": queries.running_matches,
    "mine": queries.unfinished_matches_of,
}


class TableListView(ListAPIView[Match]):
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
        match = tables.open_table(user_id=user_id, **read_body(TableSerializer, request))
        return Response(seated_at(match, user_id), HTTPStatus.CREATED)


class QuickMatchView(APIView):
    def post(self, request: Request) -> Response:
        user_id = signed_in_id(request)
        match = quick_pairing.pair(user_id=user_id, **read_body(QuickSerializer, request))
        return Response(seated_at(match, user_id))
