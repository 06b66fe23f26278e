"""Routes that show one match, fill or leave its seats, and ask for a rematch."""

from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework import fields
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id
from fmsf_site.core.openapi import NO_CONTENT, refusal
from fmsf_site.core.serializers import IntegerListField
from games.matches import positions, queries
from games.matches.presenters import view_of
from games.matches.schemas import MatchRecordSerializer, ViewSerializer
from games.matches.serializers import (
    BotRequestSerializer,
    SeatedTableSerializer,
    SeatRequestSerializer,
    seated_table,
)
from games.matches.services import departures, rated_limits, rematches, tables

_MUST_WAIT = (
    "`must-wait`: the table is rated, and you or somebody at it called off a third rated match in "
    "a day less than an hour ago."
)
_SEAT_GONE = "`full`, `closed` or `taken`: the seat has gone."
_UNAVAILABLE = (
    "`unavailable`: there is a block between the players, or one of a rematch's players has no "
    "active account. It does not say which."
)
_NOT_SEATED = refusal("`not-seated`: you do not play at that table.")
NOT_OVER = refusal("`not-over`: the match has not ended.")
SEATING_REFUSALS = {
    400: refusal(
        "`illegal-deck`, whose `detail` lists all that is wrong with it. `invalid`: a setting is "
        "out of range, or a rated table is asked for a bot."
    ),
    403: refusal("`guest`: a guest asks for a rated table."),
    429: refusal(f"`too-many-tables`: finish or leave one first. {_MUST_WAIT}"),
}


class SeatSerializer(Serializer[int]):
    seat = fields.IntegerField(source="*")


class BotSeatsSerializer(Serializer[list[int]]):
    seats = IntegerListField(source="*")


class MatchView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=ViewSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """See a match, as the socket shows it."""
        position, user_id = positions.load(match_id), request.user.pk
        is_repeat = rated_limits.is_repeat_for(position.match, user_id)
        return Response(view_of(position, user_id) | {"repeat": is_repeat})


class JoinView(APIView):
    @extend_schema(
        request=SeatRequestSerializer,
        responses={
            200: SeatSerializer,
            **SEATING_REFUSALS,
            403: refusal("`guest`: the table is rated. `reserved`: it is other people's rematch."),
            409: refusal(f"{_SEAT_GONE} {_UNAVAILABLE}"),
        },
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Take a seat.

        Asking again gives the same seat. The match starts when it is full.
        """
        # The body is ignored, even a bad one, in a game to which players bring nothing.
        has_kits = positions.load(match_id).engine.has_kits
        brought = read_body(SeatRequestSerializer, request) if has_kits else {}
        seat = tables.join(match_id=match_id, user_id=signed_in_id(request), **brought)
        return Response(SeatSerializer(seat).data)


class AddBotsView(APIView):
    @extend_schema(
        request=BotRequestSerializer,
        responses={200: BotSeatsSerializer, 403: _NOT_SEATED, 409: refusal(_SEAT_GONE)},
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Put bots in empty seats."""
        wanted = read_body(BotRequestSerializer, request)
        seats = tables.add_bots(match_id=match_id, user_id=signed_in_id(request), **wanted)
        return Response(BotSeatsSerializer(seats).data)


class LeaveView(APIView):
    @extend_schema(responses=NO_CONTENT)
    def post(self, request: Request, match_id: str) -> Response:
        """Leave.

        Before the start this frees your seat. Before your own first move it calls the match off,
        outside a tournament or a sudden death. Later a duel is resigned, and at a larger table a
        bot plays on while another person is left. It also gives up a seat that is being kept for
        you.
        """
        departures.leave(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class AbortView(APIView):
    @extend_schema(
        responses={
            **NO_CONTENT,
            403: _NOT_SEATED,
            409: refusal(
                "`under-way`: you have moved. `arranged`: a tournament's, or a sudden death."
            ),
        }
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Call a match off, so that it counts for nothing."""
        departures.abort(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class ComeBackView(APIView):
    @extend_schema(responses=NO_CONTENT)
    def post(self, request: Request, match_id: str) -> Response:
        """Take back a seat that a bot took over at the idle limit."""
        departures.come_back(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class RematchView(APIView):
    @extend_schema(
        responses={
            200: SeatedTableSerializer,
            403: _NOT_SEATED,
            409: refusal(
                f"`not-over`. `no-rematch`: a tournament's match, or a lesson. {_UNAVAILABLE}"
            ),
            429: refusal(_MUST_WAIT),
        }
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Offer or accept a rematch.

        The new table has the first match's settings, seat numbers and bots, whether you name that
        match or its sudden death. Each person brings the deck with the same id, which is checked
        afresh. It starts when all of them have asked. Until it is over, its id is `rematch` in
        their views of the old match. Leaving it withdraws the offer.
        """
        user_id = signed_in_id(request)
        match = rematches.rematch(match_id=match_id, user_id=user_id)
        return Response(seated_table(match, user_id))


class DeclineRematchView(APIView):
    @extend_schema(responses={**NO_CONTENT, 409: refusal("`seated`: you have joined it.")})
    def post(self, request: Request, match_id: str) -> Response:
        """Say no to this match's rematch, if one is on offer.

        That closes it, unless it is unrated and two people can still play: then a bot takes your
        seat.
        """
        rematches.decline(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class RecordView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses={200: MatchRecordSerializer, 403: NOT_OVER})
    def get(self, request: Request, match_id: str) -> Response:
        """Get a finished match's record."""
        return Response(queries.record_of(positions.load(match_id).match))
