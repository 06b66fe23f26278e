"""Routes that run a tournament. Players are named by their entrants' ids."""

from collections.abc import Callable
from dataclasses import asdict
from http import HTTPStatus

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from fmsf_site.core.api import read_body
from fmsf_site.core.errors import not_found
from fmsf_site.core.http import signed_in_id
from fmsf_site.core.openapi import NO_CONTENT, refusal
from tournaments.control import serializers
from tournaments.control.presenters import ControlPanel
from tournaments.models.tournaments import Tournament
from tournaments.presenters.tables import tables_of
from tournaments.services import (
    advance,
    corrections,
    entrant_status,
    proposals,
    reports,
    results,
    seat_changes,
)
from tournaments.services.permissions import may_run
from tournaments.services.proposals import Proposal


@extend_schema(responses=NO_CONTENT)
class PlayerActionView(APIView):
    # Each subclass calls one service with the ids in its path and the fields of its body.
    service: Callable[..., object]
    request_serializer: type[Serializer[None]] = Serializer

    def post(self, request: Request, slug: str, **ids: int) -> Response:
        caller = self.caller(request, slug)
        self.service(**caller, **ids, **read_body(self.request_serializer, request))
        return Response(status=HTTPStatus.NO_CONTENT)

    def caller(self, request: Request, slug: str) -> dict[str, int]:
        tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
        return {"tournament_id": tournament.pk, "user_id": signed_in_id(request)}


@extend_schema(description="For organizers.")
class OrganizerActionView(PlayerActionView):
    def caller(self, request: Request, slug: str) -> dict[str, int]:
        tournament = _organized_tournament(request, slug)
        return {"tournament_id": tournament.pk, "by": signed_in_id(request)}


@extend_schema(
    description="For organizers. It answers with a preview. Send the same body again with that "
    "preview's `seal` to make the change.",
    responses={
        200: serializers.PreviewSerializer,
        409: refusal("`changed`: the preview no longer holds."),
    },
)
class ProposalView(APIView):
    proposal: Callable[..., Proposal]
    request_serializer: type[Serializer[None]] = serializers.SealedRequestSerializer

    def post(self, request: Request, slug: str, **ids: int) -> Response:
        pk = _organized_tournament(request, slug).pk
        body = read_body(self.request_serializer, request)
        seal = body.pop("seal", None)
        proposal = self.proposal(**ids, **body)
        if seal is None:
            preview = proposals.preview(proposal, tournament_id=pk)
        else:
            by = signed_in_id(request)
            preview = proposals.apply(proposal, tournament_id=pk, seal=seal, by=by)
        answer = {**asdict(preview), "done": seal is not None}
        return Response(serializers.PreviewSerializer(answer).data)


class OverviewView(APIView):
    @extend_schema(description="For organizers.", responses=serializers.OverviewSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """See what needs an organizer."""
        panel = ControlPanel(_organized_tournament(request, slug))
        return Response(serializers.OverviewSerializer(panel).data)


@extend_schema(description="For the table's players.")
class ReportView(PlayerActionView):
    """Report a result."""

    service = staticmethod(reports.report)
    request_serializer = serializers.PlayedRequestSerializer

    @extend_schema(responses=serializers.ReportsSerializer)
    def get(self, request: Request, slug: str, table_id: int) -> Response:
        """See what has been reported."""
        tables = tables_of(get_object_or_404(Tournament.objects.defer("record"), slug=slug))
        mine = tables.filter(pk=table_id, sides__entrant__user_id=signed_in_id(request))
        if (table := mine.first()) is None:
            raise not_found("You are not playing at that table.")
        return Response(serializers.ReportsSerializer({"table": table}).data)


@extend_schema(description="For the table's players.")
class ConfirmView(PlayerActionView):
    """Confirm a report."""

    service = staticmethod(reports.confirm)
    request_serializer = serializers.ConfirmationRequestSerializer


@extend_schema(description="For the table's players.")
class DisputeView(PlayerActionView):
    """Dispute a report."""

    service = staticmethod(reports.dispute)


class LeaveView(PlayerActionView):
    """Leave a tournament that has begun."""

    service = staticmethod(entrant_status.leave)


class StartView(OrganizerActionView):
    """Start now."""

    service = staticmethod(advance.start_now)


class GoAheadView(OrganizerActionView):
    """Take the step that is due."""

    service = staticmethod(advance.go_ahead)
    request_serializer = serializers.StepRequestSerializer


class PauseView(OrganizerActionView):
    """Pause, or go on."""

    service = staticmethod(advance.set_paused)
    request_serializer = serializers.PauseRequestSerializer


class ResultView(OrganizerActionView):
    """Enter a result."""

    service = staticmethod(results.enter)
    request_serializer = serializers.ResultRequestSerializer


class MoveTableView(OrganizerActionView):
    """Move a table online or to paper."""

    service = staticmethod(seat_changes.move_table)
    request_serializer = serializers.MoveRequestSerializer


class CorrectView(ProposalView):
    """Correct a result."""

    proposal = corrections.CorrectResult
    request_serializer = serializers.CorrectionRequestSerializer


class UndoView(ProposalView):
    """Undo a correction."""

    proposal = corrections.UndoCorrection
    request_serializer = serializers.UndoRequestSerializer


class DropView(ProposalView):
    """Drop a player."""

    proposal = entrant_status.Drop


class DisqualifyView(ProposalView):
    """Disqualify a player."""

    proposal = entrant_status.Disqualify


class BringBackView(ProposalView):
    """Bring a player back."""

    proposal = entrant_status.BringBack


class SwapView(ProposalView):
    """Swap two players' seats."""

    proposal = seat_changes.Swap
    request_serializer = serializers.SwapRequestSerializer


class PairAgainView(ProposalView):
    """Pair the round again."""

    proposal = seat_changes.PairAgain


def _organized_tournament(request: Request, slug: str) -> Tournament:
    tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
    if not may_run(request.user, tournament):
        raise PermissionDenied("Only this tournament's organizers can do that.")
    return tournament
