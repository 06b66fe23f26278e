"""The routes that read tournaments. All but the caller's own tables need no login."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fmsf_site.core.api import read_query
from fmsf_site.core.errors import Refusal
from games.rules.protocol import Json
from games.rules.registry import ENGINES
from tournaments.models.tournaments import Tournament
from tournaments.presenters import as_json, exports
from tournaments.presenters.snapshot import Snapshot
from tournaments.presenters.table_calls import calls_for
from tournaments.presenters.tournaments import current_entries, with_turnout
from tournaments.services.permissions import may_run, may_see_entrants


class TournamentFilters(serializers.Serializer[None]):
    status = serializers.ChoiceField(Tournament.Status.values, required=False)
    game = serializers.ChoiceField(list(ENGINES), required=False)


class TableFilters(serializers.Serializer[None]):
    round = serializers.IntegerField(min_value=1, max_value=2**15 - 1, required=False)
    entrant = serializers.IntegerField(
        min_value=1, max_value=2**31 - 1, required=False, source="sides__entrant"
    )
    playing = serializers.BooleanField(default=False)


class PublicView(APIView):
    permission_classes = [AllowAny]


class TournamentListView(PublicView):
    def get(self, request: Request) -> Response:
        wanted = _counted().filter(**read_query(TournamentFilters, request))
        return _paged(request, wanted.order_by("-starts_at", "pk"), as_json.tournament)


class TournamentView(PublicView):
    def get(self, request: Request, slug: str) -> Response:
        return Response(as_json.tournament(get_object_or_404(_counted(), slug=slug)))


class EntrantListView(PublicView):
    def get(self, request: Request, slug: str) -> Response:
        tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
        entrants = tournament.entrants.select_related("user").defer("kit")
        if not may_see_entrants(request.user, tournament):
            entrants = entrants.none()
        pages = PageNumberPagination()
        shown = pages.paginate_queryset(entrants, request) or []
        full_names = may_run(request.user, tournament)
        return pages.get_paginated_response(as_json.entrants(shown, full_names=full_names))


class TableListView(PublicView):
    def get(self, request: Request, slug: str) -> Response:
        scene, filters = _scene(request, slug), read_query(TableFilters, request)
        if filters.pop("playing"):
            filters["ending"] = ""
        tables = scene.tables(**filters).select_related(None).prefetch_related(None).defer(None)
        pages = PageNumberPagination()
        shown = pages.paginate_queryset(tables, request) or []
        return pages.get_paginated_response(as_json.tables(scene, shown))


class StandingListView(PublicView):
    def get(self, request: Request, slug: str) -> Response:
        scene = _scene(request, slug)
        rows = as_json.standings(scene.state) if scene.tournament.has_begun else []
        return _paged(request, rows, dict)


class RecordView(PublicView):
    def get(self, request: Request, slug: str) -> Response:
        scene = _scene(request, slug)
        if not scene.tournament.has_begun:
            raise Refusal("not-begun", "This tournament has not begun.")
        return Response(exports.named_record(scene))


class MyTablesView(APIView):
    def get(self, request: Request) -> Response:
        return _paged(request, calls_for(current_entries(request.user.pk)), as_json.call)


def _counted() -> QuerySet[Tournament]:
    return with_turnout(Tournament.objects.all())


def _scene(request: Request, slug: str) -> Snapshot:
    tournament = get_object_or_404(Tournament, slug=slug)
    return Snapshot(tournament, is_for_organizer=may_run(request.user, tournament))


def _paged(
    request: Request, rows: Sequence[Any] | QuerySet[Any], show: Callable[[Any], Json]
) -> Response:
    pages = PageNumberPagination()
    return pages.get_paginated_response([*map(show, pages.paginate_queryset(rows, request) or [])])
