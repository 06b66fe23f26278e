from http import HTTPStatus

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fmsf_site.accounts.models import MAX_TOKEN_NAME, ApiToken, Report, User
from fmsf_site.accounts.services import reports, tokens
from fmsf_site.accounts.services.known_browsers import browser_id
from fmsf_site.accounts.services.passwords import confirm
from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id

NO_STORE = {"Cache-Control": "no-store"}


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


class Reports(APIView):
    def post(self, request: Request) -> Response:
        reports.report(user_id=signed_in_id(request), **read_body(ReportSerializer, request))
        return Response(status=HTTPStatus.NO_CONTENT)


class Tokens(ListAPIView[ApiToken]):
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return ApiToken.objects.filter(user_id=signed_in_id(self.request))

    def post(self, request: Request) -> Response:
        user, proof = request_user(request), read_body(TokenRequestSerializer, request)
        name = proof.pop("name")
        confirm(user=user, browser=request_browser(request), **proof)
        new = tokens.create_token(user_id=user.pk, name=name)
        answer = {**TokenSerializer(new.row).data, "token": new.secret}
        return Response(answer, HTTPStatus.CREATED, headers=NO_STORE)


class OneToken(APIView):
    def delete(self, request: Request, token_id: int) -> Response:
        tokens.revoke(user_id=signed_in_id(request), token_id=token_id)
        return Response(status=HTTPStatus.NO_CONTENT)


def request_user(request: Request) -> User:
    assert isinstance(request.user, User)
    return request.user


def request_browser(request: Request) -> str:
    """An account's tokens count as one more browser that it knows."""
    return browser_id(request._request, request_user(request)) or "tokens"
