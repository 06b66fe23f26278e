"""Routes that list tables, open one, and find an opponent."""

from collections import defaultdict
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import fields
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from fmsf_site.core.api import read_body, read_query
from fmsf_site.core.http import signed_in_id
from games.lobby import quick_pairing
from games.matches import queries
from games.matches.api import SEATING_REFUSALS
from games.matches.serializers import (
    QuickRequestSerializer,
    SeatedTableSerializer,
    TableRequestSerializer,
    TableSerializer,
    seated_table,
)
from games.matches.services import tables
from games.models import Match, Seat

LISTS = {
    "open": queries.open_tables,
    "running": queries.running_matches,
    "mine": queries.unfinished_matches_of,
}
_COLUMNS = {*TableSerializer().fields, "seat_count"} - {"url", "seats", "players"}


class TableQuerySerializer(Serializer[None]):
    show = fields.ChoiceField(
        list(LISTS),
        default="open",
        help_text="`open`: waiting for players, and active in the last hour. `running`: with a "
        "move in the last 5 minutes. `mine`: your unfinished ones.",
    )


@extend_schema(methods=["GET"], parameters=[TableQuerySerializer])
class TableListView(ListAPIView[Match]):
    """List tables.

    Private tables, lessons and rematches on offer are listed only under `mine`. No other list has a
    table that seats somebody who has blocked you, or whom you have blocked.
    """

    serializer_class = TableSerializer

    def get_queryset(self) -> QuerySet[Match]:
        shown = read_query(TableQuerySerializer, self.request)["show"]
        return LISTS[shown](self.request.user.pk).prefetch_related(None).only(*_COLUMNS)

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        matches = self.paginate_queryset(self.get_queryset()) or []
        page = TableSerializer(matches, many=True, context={"players": _player_names(matches)})
        return self.get_paginated_response(page.data)

    @extend_schema(
        request=TableRequestSerializer, responses={201: SeatedTableSerializer, **SEATING_REFUSALS}
    )
    def post(self, request: Request) -> Response:
        """Open a table.

        You take seat 0. Every field is optional.
        """
        user_id = signed_in_id(request)
        match = tables.open_table(user_id=user_id, **read_body(TableRequestSerializer, request))
        return Response(seated_table(match, user_id), HTTPStatus.CREATED)


class QuickMatchView(APIView):
    @extend_schema(request=QuickRequestSerializer, responses=SeatedTableSerializer)
    def post(self, request: Request) -> Response:
        """Find an opponent.

        You join the oldest quick table of that game whose player is still there, or else open one:
        two seats, no clock, unrated. Asking again gives the same table until its match is over or a
        bot joins it.

        A player counts as there for 20 seconds after asking, and while they have a socket on the
        table. After a longer gap, ask again: if somebody else has begun to wait, the answer is
        their table, and your old one is closed. A `deck` replaces the one you waited with.
        """
        user_id = signed_in_id(request)
        match = quick_pairing.pair(user_id=user_id, **read_body(QuickRequestSerializer, request))
        return Response(seated_table(match, user_id))


def _player_names(matches: Sequence[Match]) -> dict[str, list[str]]:
    """Map each match's id to its players' names. Loading the models takes several times as long."""
    players = defaultdict(list)
    seats = Seat.objects.filter(match__in=[match.pk for match in matches])
    rows = seats.values_list("match", "user__username", "number", "bot", "departure")
    for match_id, name, number, bot, departure in rows:
        players[match_id].append(name or str(Seat(number=number, bot=bot, departure=departure)))
    return players
