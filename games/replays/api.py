from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.matches import positions
from games.replays.presenters import replay_of


@method_decorator(gzip_page, name="dispatch")
class ReplayView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, match_id: str) -> Response:
        return Response(replay_of(positions.load(match_id).match))
