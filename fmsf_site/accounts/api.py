from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import fields
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from fmsf_site.accounts.models import MAX_TOKEN_NAME, ApiToken, Report, User
from fmsf_site.accounts.services import moderation, tokens
from fmsf_site.accounts.services.known_browsers import browser_id
from fmsf_site.accounts.services.passwords import confirm
from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id
from fmsf_site.core.openapi import NO_CONTENT, refusal
from fmsf_site.core.serializers import FlatSerializer

NO_STORE = {"Cache-Control": "no-store"}

WRONG_PROOF = {
    403: refusal("`wrong-password` or `wrong-code`."),
    429: refusal("`throttled`: too many wrong ones. See `Retry-After`."),
}


class ReportRequestSerializer(Serializer[None]):
    player = fields.IntegerField(source="player_id", help_text="Their id.")
    reason = fields.ChoiceField(Report.Reason.values)


class ProofRequestSerializer(Serializer[None]):
    password = fields.CharField(
        default="", allow_blank=True, trim_whitespace=False, help_text="A guest sends none."
    )
    code = fields.CharField(
        default="",
        allow_blank=True,
        max_length=20,
        help_text="With two-step sign-in, a code from your app, or a spare one.",
    )


class TokenRequestSerializer(ProofRequestSerializer):
    name = fields.CharField(max_length=MAX_TOKEN_NAME, help_text="What it is for.")

    class Meta:
        ref_name = "TokenRequest"  # Generated clients know it as TokenRequestRequest.


class TokenSerializer(Serializer[ApiToken]):
    id = fields.IntegerField()
    name = fields.CharField()
    issued_at = fields.DateTimeField()
    last_used_at = fields.DateTimeField(allow_null=True, help_text="To within an hour.")


class NewTokenSerializer(FlatSerializer[Any]):
    flatten = {"row": TokenSerializer}
    token = fields.CharField(
        source="secret", help_text="Shown this once. The site keeps only its digest."
    )


class ReportView(APIView):
    @extend_schema(tags=["Players"], request=ReportRequestSerializer, responses=NO_CONTENT)
    def post(self, request: Request) -> Response:
        """Report a player's name.

        A second report of one name counts once.
        """
        body = read_body(ReportRequestSerializer, request)
        moderation.report(user_id=signed_in_id(request), **body)
        return Response(status=HTTPStatus.NO_CONTENT)


class TokenListView(ListAPIView[ApiToken]):
    """List your API tokens."""

    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return ApiToken.objects.filter(user_id=signed_in_id(self.request))

    @extend_schema(
        request=TokenRequestSerializer,
        responses={
            201: NewTokenSerializer,
            **WRONG_PROOF,
            409: refusal("`too-many-tokens`: revoke one first."),
        },
    )
    def post(self, request: Request) -> Response:
        """Make an API token.

        A new password revokes all of your tokens. A guest can have none.
        """
        user, proof = request_user(request), read_body(TokenRequestSerializer, request)
        name = proof.pop("name")
        confirm(user=user, browser=request_browser(request), **proof)
        new = tokens.create_token(user_id=user.pk, name=name)
        return Response(NewTokenSerializer(new).data, HTTPStatus.CREATED, headers=NO_STORE)


class TokenView(APIView):
    @extend_schema(responses=NO_CONTENT)
    def delete(self, request: Request, token_id: int) -> Response:
        """Revoke an API token.

        All of your sockets close, with code 4401.
        """
        tokens.revoke(user_id=signed_in_id(request), token_id=token_id)
        return Response(status=HTTPStatus.NO_CONTENT)


def request_user(request: Request) -> User:
    assert isinstance(request.user, User)
    return request.user


def request_browser(request: Request) -> str:
    """Return the browser's id. All of an account's tokens count as one more known browser."""
    return browser_id(request._request, request_user(request)) or "tokens"
