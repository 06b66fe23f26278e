"""The routes of one table."""

from http import HTTPStatus

from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from binder.base.api import read_body
from binder.base.web import signed_in_id
from games import positions, queries
from games.api.serializers import BotSerializer, SeatSerializer, seated_at
from games.presenting import view_of
from games.services import leaving, rated_play, rematching, seating


class MatchView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, match_id: str) -> Response:
        position, user_id = positions.load(match_id), request.user.pk
        is_repeat = rated_play.is_repeat_for(position.match, user_id)
        return Response(view_of(position, user_id) | {"repeat": is_repeat})


class Join(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        # The route has always ignored its body at a table where there is nothing to bring.
        has_kits = positions.load(match_id).engine.has_kits
        brought = read_body(SeatSerializer, request) if has_kits else {}
        seat = seating.join(match_id=match_id, user_id=signed_in_id(request), **brought)
        return Response({"seat": seat})


class Bots(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        wanted = read_body(BotSerializer, request)
        seats = seating.add_bots(match_id=match_id, user_id=signed_in_id(request), **wanted)
        return Response({"seats": seats})


class Leave(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        leaving.leave(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class Abort(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        leaving.abort(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class ComeBack(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        leaving.come_back(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class Rematch(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        user_id = signed_in_id(request)
        return Response(seated_at(rematching.rematch(match_id=match_id, user_id=user_id), user_id))


class Decline(APIView):
    def post(self, request: Request, match_id: str) -> Response:
        rematching.decline(match_id=match_id, user_id=signed_in_id(request))
        return Response(status=HTTPStatus.NO_CONTENT)


class Record(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, match_id: str) -> Response:
        return Response(queries.record_of(positions.load(match_id).match))
