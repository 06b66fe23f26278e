from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id
from games.lessons import services
from games.matches.serializers import seated_at


class LessonSerializer(serializers.Serializer[None]):
    game = serializers.CharField(required=False)


class LessonView(APIView):
    def post(self, request: Request) -> Response:
        user_id = signed_in_id(request)
        match = services.start_lesson(user_id=user_id, **read_body(LessonSerializer, request))
        return Response(seated_at(match, user_id))
