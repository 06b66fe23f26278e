from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id
from games.lessons.services import start_lesson
from games.matches.serializers import GameField, SeatedTableSerializer, seated_table


class LessonRequestSerializer(Serializer[None]):
    game = GameField()


class LessonView(APIView):
    @extend_schema(request=LessonRequestSerializer, responses=SeatedTableSerializer)
    def post(self, request: Request) -> Response:
        """Start a game's lesson, or find your unfinished one."""
        user_id = signed_in_id(request)
        match = start_lesson(user_id=user_id, **read_body(LessonRequestSerializer, request))
        return Response(seated_table(match, user_id))
