"""The routes of one table."""

from http import HTTPStatus

from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id
from games.matches import positions, queries
from games.matches.presenters import view_of
from games.matches.serializers import BotSerializer, SeatSerializer, seated_at
from games.matches.services import departures, rated_limits, rematches, tables


class MatchView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, match_id: str) -> Response:
        position, user_id = positions.load(match_id), request.user.pk
        is_repeat = rated_limits.is_repeat_for(position.match, user_id)
        return Response(view_of(position, user_id) | {"repeat": is_repeat})


class JoinView(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        # The route has always ignored its body at a table where there is nothing to bring.
        has_kits = positions.load(match_id).engine.has_kits
        brought = read_body(SeatSerializer, request) if has_kits else {}
        seat = tables.join(match_id=match_id, user_id=signed_in_id(request), **brought)
        return Response({"seat": seat})


class AddBotsView(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        wanted = read_body(BotSerializer, request)
        seats = tables.add_bots(match_id=match_id, user_id=signed_in_id(request), **wanted)
        return Response({"seats": seats})


class LeaveView(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        departures.leave(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class AbortView(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        departures.abort(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class ComeBackView(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        departures.come_back(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class RematchView(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        user_id = signed_in_id(request)
        return Response(seated_at(rematches.rematch(match_id=match_id, user_id=user_id), user_id))


class DeclineRematchView(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        rematches.decline(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class RecordView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, match_id: str) -> Response:
        return Response(queries.record_of(positions.load(match_id).match))
