from http import HTTPStatus
from typing import Any

from django.contrib.auth import logout
from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from binder.models.blocks import Block
from binder.services import blocks
from fmsf_site.accounts.api import NO_STORE, ProofSerializer, request_browser, request_user
from fmsf_site.accounts.services.passwords import confirm
from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id
from fmsf_site.userdata import deletion, export
from games.profiles.players import get_visible_player


class BlockSerializer(serializers.BaseSerializer[Block]):
    def to_representation(self, block: Block) -> dict[str, Any]:
        return {"id": block.blocked_id, "name": str(block.blocked), "since": block.since}


class Blocks(ListAPIView[Block]):
    serializer_class = BlockSerializer

    def get_queryset(self) -> QuerySet[Block]:
        return blocks.blocks_by(signed_in_id(self.request))


class OneBlock(APIView):
    def put(self, request: Request, player_id: int) -> Response:
        me = signed_in_id(request)
        # Not just anybody, since the list of blocks gives names.
        blocks.block(user_id=me, player_id=get_visible_player(player_id, viewer_id=me).pk)
        return Response(status=HTTPStatus.NO_CONTENT)

    def delete(self, request: Request, player_id: int) -> Response:
        blocks.unblock(user_id=signed_in_id(request), player_id=player_id)
        return Response(status=HTTPStatus.NO_CONTENT)


class OwnData(APIView):
    def get(self, request: Request) -> Response:
        return Response(export.export_data(user=request_user(request)), headers=NO_STORE)


class DeleteAccount(APIView):
    def post(self, request: Request) -> Response:
        user, proof = request_user(request), read_body(ProofSerializer, request)
        confirm(user=user, browser=request_browser(request), **proof)
        deletion.delete_account(user_id=user.pk, by=user.pk)
        logout(request._request)
        return Response(status=HTTPStatus.NO_CONTENT)
