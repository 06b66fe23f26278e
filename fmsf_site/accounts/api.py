from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from binder.base.api import read_body
from binder.base.web import signed_in_id
from binder.models import Block
from binder.services import blocking
from fmsf_site.accounts import reporting
from fmsf_site.accounts.models import Report
from games.profiles.players import known_player


class BlockSerializer(serializers.BaseSerializer[Block]):
    def to_representation(self, block: Block) -> dict[str, Any]:
        return {"id": block.blocked_id, "name": str(block.blocked), "since": block.since}


class ReportSerializer(serializers.Serializer[None]):
    player = serializers.IntegerField(source="player_id")
    reason = serializers.ChoiceField(Report.Reason.values)


class Blocks(ListAPIView[Block]):
    serializer_class = BlockSerializer

    def get_queryset(self) -> QuerySet[Block]:
        return blocking.blocks_by(signed_in_id(self.request))


class OneBlock(APIView):
    def put(self, request: Request, player_id: int) -> Response:
        me = signed_in_id(request)
        # Not just anybody, since the list of blocks gives names.
        blocking.block(user_id=me, player_id=known_player(player_id, viewer_id=me).pk)
        return Response(status=HTTPStatus.NO_CONTENT)

    def delete(self, request: Request, player_id: int) -> Response:
        blocking.unblock(user_id=signed_in_id(request), player_id=player_id)
        return Response(status=HTTPStatus.NO_CONTENT)


class Reports(APIView):
    def post(self, request: Request) -> Response:
        reporting.report(user_id=signed_in_id(request), **read_body(ReportSerializer, request))
        return Response(status=HTTPStatus.NO_CONTENT)
