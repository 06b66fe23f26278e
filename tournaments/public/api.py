"""Routes that read tournaments. All but the caller's own tables need no login."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import fields
from rest_framework.generics import GenericAPIView, ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from fmsf_site.core.api import read_query
from fmsf_site.core.errors import Refusal
from fmsf_site.core.openapi import refusal
from games.rules.registry import ENGINES
from tournaments.models.tables import Side
from tournaments.models.tournaments import Tournament
from tournaments.presenters import exports
from tournaments.presenters.entrants import with_display_names
from tournaments.presenters.snapshot import Snapshot
from tournaments.presenters.table_calls import calls_for
from tournaments.presenters.tournaments import current_entries, with_turnout
from tournaments.public.serializers import (
    CallSerializer,
    EntrantSerializer,
    StandingSerializer,
    TournamentSerializer,
    TournamentTableSerializer,
    serialized_standings,
)
from tournaments.services.permissions import may_run, may_see_entrants


class TournamentQuerySerializer(Serializer[None]):
    status = fields.ChoiceField(Tournament.Status.values, required=False)
    game = fields.ChoiceField(list(ENGINES), required=False)


class TableQuerySerializer(Serializer[None]):
    round = fields.IntegerField(min_value=1, max_value=2**15 - 1, required=False)
    entrant = fields.IntegerField(
        min_value=1,
        max_value=2**31 - 1,
        required=False,
        source="sides__entrant",
        help_text="An id.",
    )
    playing = fields.BooleanField(default=False, help_text="Only those with no result yet.")


class PublicView(GenericAPIView[Any]):
    permission_classes = [AllowAny]


@extend_schema(parameters=[TournamentQuerySerializer])
class TournamentListView(PublicView, ListAPIView[Any]):
    """List tournaments, the latest start first."""

    serializer_class = TournamentSerializer

    def get_queryset(self) -> QuerySet[Tournament]:
        wanted = read_query(TournamentQuerySerializer, self.request)
        return with_turnout(Tournament.objects.all()).filter(**wanted).order_by("-starts_at", "pk")


class TournamentView(PublicView):
    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Get a tournament."""
        tournament = get_object_or_404(with_turnout(Tournament.objects.all()), slug=slug)
        return Response(TournamentSerializer(tournament).data)


class EntrantListView(PublicView):
    @extend_schema(responses=EntrantSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List its entrants, in seed order.

        Before the start it is empty, except for its entrants and organizers. No public answer holds
        an e-mail address or a deck.
        """
        tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
        entrants = tournament.entrants.select_related("user").defer("kit")
        if not may_see_entrants(request.user, tournament):
            entrants = entrants.none()
        page = self.paginate_queryset(entrants) or []
        shown = with_display_names(page, full_names=may_run(request.user, tournament))
        rows = [{"entrant": entrant, "shown": shown[entrant.pk]} for entrant in page]
        return self.get_paginated_response(EntrantSerializer(rows, many=True).data)


class TableListView(PublicView):
    @extend_schema(
        parameters=[TableQuerySerializer], responses=TournamentTableSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        """List its tables, by round."""
        snapshot, filters = _snapshot(request, slug), read_query(TableQuerySerializer, request)
        if filters.pop("playing"):
            filters["ending"] = ""
        tables = snapshot.tables(**filters).select_related(None).prefetch_related(None).defer(None)
        page = self.paginate_queryset(tables) or []
        seats = defaultdict(list)
        sides = Side.objects.filter(table__in=[table.pk for table in page])
        for side in sides.values("table", "entrant", "score", "won"):
            seats[side["table"]].append({**side, "entrant": snapshot.entrants[side["entrant"]]})
        rows = [
            {"table": table, "entrants": snapshot.entrants, "seats": seats[table.pk]}
            for table in page
        ]
        return self.get_paginated_response(TournamentTableSerializer(rows, many=True).data)


class StandingListView(PublicView):
    @extend_schema(responses=StandingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List its standings, best first.

        Empty before the start.
        """
        snapshot = _snapshot(request, slug)
        rows = serialized_standings(snapshot.state) if snapshot.tournament.has_begun else []
        return self.get_paginated_response(self.paginate_queryset(rows))


class RecordView(PublicView):
    @extend_schema(
        responses={
            200: OpenApiResponse(
                dict, "What the `pair` and `standings` commands read, with names for ids."
            ),
            409: refusal("`not-begun`."),
        }
    )
    def get(self, request: Request, slug: str) -> Response:
        """Get its record."""
        snapshot = _snapshot(request, slug)
        if not snapshot.tournament.has_begun:
            raise Refusal("not-begun", "This tournament has not begun.")
        return Response(exports.named_record(snapshot))


class MyTablesView(ListAPIView[Any]):
    """List where you are called to, one for each tournament."""

    serializer_class = CallSerializer

    def get_queryset(self) -> Any:
        return calls_for(current_entries(self.request.user.pk))


def _snapshot(request: Request, slug: str) -> Snapshot:
    tournament = get_object_or_404(Tournament, slug=slug)
    return Snapshot(tournament, is_for_organizer=may_run(request.user, tournament))
