from http import HTTPStatus

from django.contrib.auth import logout
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import fields
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from binder.models.blocks import Block
from binder.services import blocks
from fmsf_site.accounts.api import (
    NO_STORE,
    WRONG_PROOF,
    ProofRequestSerializer,
    request_browser,
    request_user,
)
from fmsf_site.accounts.services.passwords import confirm
from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id
from fmsf_site.core.openapi import NO_CONTENT, refusal
from fmsf_site.core.serializers import UTCDateTimeField
from fmsf_site.userdata import deletion, export
from games.profiles.api import HIDDEN_PLAYER
from games.profiles.players import get_visible_player


class BlockSerializer(Serializer[Block]):
    id = fields.IntegerField(source="blocked_id")
    name = fields.CharField(source="blocked")
    since = UTCDateTimeField()


@extend_schema(tags=["Players"])
class BlockListView(ListAPIView[Block]):
    """List the players whom you have blocked."""

    serializer_class = BlockSerializer

    def get_queryset(self) -> QuerySet[Block]:
        return blocks.blocks_by(signed_in_id(self.request))


@extend_schema(tags=["Players"], description="Doing so again does no harm.")
class BlockView(APIView):
    @extend_schema(responses={**NO_CONTENT, 404: HIDDEN_PLAYER})
    def put(self, request: Request, player_id: int) -> Response:
        """Block a player."""
        me = signed_in_id(request)
        # Not just anybody, since the list of blocks gives names.
        blocks.block(user_id=me, player_id=get_visible_player(player_id, viewer_id=me).pk)
        return Response(status=HTTPStatus.NO_CONTENT)

    @extend_schema(responses=NO_CONTENT)
    def delete(self, request: Request, player_id: int) -> Response:
        """Unblock a player."""
        blocks.unblock(user_id=signed_in_id(request), player_id=player_id)
        return Response(status=HTTPStatus.NO_CONTENT)


class DataExportView(APIView):
    @extend_schema(
        responses={
            200: OpenApiResponse(
                dict, "Its `format`, when it was `made_at`, and a field for each kind of thing."
            ),
            429: refusal("`throttled`: too many downloads in an hour."),
        }
    )
    def get(self, request: Request) -> Response:
        """Download all that the site stores about you."""
        return Response(export.export_data(user=request_user(request)), headers=NO_STORE)


class DeleteAccountView(APIView):
    @extend_schema(
        request=ProofRequestSerializer,
        responses={
            **NO_CONTENT,
            **WRONG_PROOF,
            409: refusal("`last-owner`: make somebody else an owner first."),
        },
    )
    def post(self, request: Request) -> Response:
        """Delete your account, for good.

        Other people's results stay, as against a former player.
        """
        user, proof = request_user(request), read_body(ProofRequestSerializer, request)
        confirm(user=user, browser=request_browser(request), **proof)
        deletion.delete_account(user_id=user.pk, by=user.pk)
        logout(request._request)
        return Response(status=HTTPStatus.NO_CONTENT)
