"""Running a tournament through the API. Players are named by their entrants' ids."""

from collections.abc import Callable
from dataclasses import asdict
from http import HTTPStatus

from django.shortcuts import get_object_or_404
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fmsf_site.core.api import read_body
from fmsf_site.core.errors import not_found
from fmsf_site.core.http import signed_in_id
from tournaments.control import serializers
from tournaments.control.presenters import ControlPanel
from tournaments.models.tournaments import Tournament
from tournaments.presenters.tables import tables_of
from tournaments.services import proposals
from tournaments.services.permissions import may_run
from tournaments.services.proposals import Proposal


class Deed(APIView):
    """A player's request, which calls one service with its link's ids and its body's fields."""

    service: Callable[..., object] | None = None
    body: type[serializers.Body] = serializers.Body

    def post(self, request: Request, slug: str, **ids: int) -> Response:
        assert self.service
        self.service(**self.caller(request, slug), **ids, **read_body(self.body, request))
        return Response(status=HTTPStatus.NO_CONTENT)

    def caller(self, request: Request, slug: str) -> dict[str, int]:
        tournament = get_object_or_404(Tournament, slug=slug)
        return {"tournament_id": tournament.pk, "user_id": signed_in_id(request)}


class OrganizersDeed(Deed):
    def caller(self, request: Request, slug: str) -> dict[str, int]:
        return {"tournament_id": _run_by_caller(request, slug).pk, "by": signed_in_id(request)}


class Report(Deed):
    def get(self, request: Request, slug: str, table_id: int) -> Response:
        """For the table's players."""
        tables = tables_of(get_object_or_404(Tournament, slug=slug))
        mine = tables.filter(pk=table_id, sides__entrant__user_id=signed_in_id(request))
        if (table := mine.first()) is None:
            raise not_found("You are not playing at that table.")
        return Response(serializers.reported_at(table))


class Proposing(APIView):
    """Without a `seal` it answers with a preview. With that preview's, it makes the change."""

    proposal: Callable[..., Proposal] | None = None
    body: type[serializers.Body] = serializers.Sealed

    def post(self, request: Request, slug: str, **ids: int) -> Response:
        assert self.proposal
        pk, fields = _run_by_caller(request, slug).pk, read_body(self.body, request)
        seal = fields.pop("seal", None)
        proposal = self.proposal(**ids, **fields)
        if seal is None:
            preview = proposals.preview(proposal, tournament_id=pk)
        else:
            by = signed_in_id(request)
            preview = proposals.apply(proposal, tournament_id=pk, seal=seal, by=by)
        return Response({**asdict(preview), "done": seal is not None})


class Control(APIView):
    def get(self, request: Request, slug: str) -> Response:
        return Response(serializers.overview(ControlPanel(_run_by_caller(request, slug))))


def _run_by_caller(request: Request, slug: str) -> Tournament:
    tournament = get_object_or_404(Tournament, slug=slug)
    if not may_run(request.user, tournament):
        raise PermissionDenied("Only this tournament's organizers can do that.")
    return tournament
