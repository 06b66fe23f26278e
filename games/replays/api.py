from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.matches import positions
from games.matches.api import NOT_OVER
from games.matches.schemas import ReplaySerializer
from games.replays.presenters import replay_of


@method_decorator(gzip_page, name="dispatch")
class ReplayView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses={200: ReplaySerializer, 403: NOT_OVER})
    def get(self, request: Request, match_id: str) -> Response:
        """Get every position of a finished match.

        Frame 0 is the start, and frame N follows move N. An ending from outside the rules, such as
        a resignation, adds one more. Each frame holds only what has changed. To get a whole view,
        merge them in order: an object into an object key by key, while any other value, null too,
        replaces.

        That is a spectator's view of the game, with these differences:

        - `hands` has every seat's cards, sorted.
        - `played` replaces `recent`. It lists the one move that led here, if any, with all its
          cards.
        - `throws` is the clash between Presses that this move won, or null.
        - `faces`, in fencing, has every card that has been in sight or in a hand so far.

        Characters that were brought and not picked stay private.
        """
        return Response(replay_of(positions.load(match_id)))
