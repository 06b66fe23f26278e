from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from binder.base.api import read_body
from binder.base.web import signed_in_id
from games.api.serializers import seated_at
from games.lessons import services


class LessonSerializer(serializers.Serializer[None]):
    game = serializers.CharField(required=False)


class Lessons(APIView):
    def post(self, request: Request) -> Response:
        user_id = signed_in_id(request)
        match = services.start_lesson(user_id=user_id, **read_body(LessonSerializer, request))
        return Response(seated_at(match, user_id))
