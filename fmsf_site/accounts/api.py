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
from fmsf_site.accounts.models import MAX_TOKEN_NAME, ApiToken, Report, User
from fmsf_site.accounts.services import reports, tokens
from fmsf_site.accounts.services.confirmation import confirm
from fmsf_site.accounts.services.known_browsers import browser_id
from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id
from fmsf_site.userdata import deletion, export
from games.profiles.players import get_visible_player

_NOT_TO_BE_KEPT = {"Cache-Control": "no-store"}


class BlockSerializer(serializers.BaseSerializer[Block]):
    def to_representation(self, block: Block) -> dict[str, Any]:
        return {"id": block.blocked_id, "name": str(block.blocked), "since": block.since}


class ReportSerializer(serializers.Serializer[None]):
    player = serializers.IntegerField(source="player_id")
    reason = serializers.ChoiceField(Report.Reason.values)


class ProofSerializer(serializers.Serializer[None]):
    password = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)
    code = serializers.CharField(default="", allow_blank=True, max_length=20)


class TokenRequestSerializer(ProofSerializer):
    name = serializers.CharField(max_length=MAX_TOKEN_NAME)


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "issued_at", "last_used_at"]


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


class Reports(APIView):
    def post(self, request: Request) -> Response:
        reports.report(user_id=signed_in_id(request), **read_body(ReportSerializer, request))
        return Response(status=HTTPStatus.NO_CONTENT)


class OwnData(APIView):
    def get(self, request: Request) -> Response:
        return Response(export.export(user=_user(request)), headers=_NOT_TO_BE_KEPT)


class DeleteAccount(APIView):
    def post(self, request: Request) -> Response:
        user, proof = _user(request), read_body(ProofSerializer, request)
        confirm(user=user, browser=_browser(request), **proof)
        deletion.delete_account(user_id=user.pk, by=user.pk)
        logout(request._request)
        return Response(status=HTTPStatus.NO_CONTENT)


class Tokens(ListAPIView[ApiToken]):
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return ApiToken.objects.filter(user_id=signed_in_id(self.request))

    def post(self, request: Request) -> Response:
        user, proof = _user(request), read_body(TokenRequestSerializer, request)
        name = proof.pop("name")
        confirm(user=user, browser=_browser(request), **proof)
        new = tokens.make(user_id=user.pk, name=name)
        answer = {**TokenSerializer(new.row).data, "token": new.secret}
        return Response(answer, HTTPStatus.CREATED, headers=_NOT_TO_BE_KEPT)


class OneToken(APIView):
    def delete(self, request: Request, token_id: int) -> Response:
        tokens.revoke(user_id=signed_in_id(request), token_id=token_id)
        return Response(status=HTTPStatus.NO_CONTENT)


def _user(request: Request) -> User:
    assert isinstance(request.user, User)
    return request.user


def _browser(request: Request) -> str:
    """An account's tokens count as one more browser that it knows."""
    return browser_id(request._request, _user(request)) or "tokens"
