from datetime import timedelta
from http import HTTPStatus
from typing import Any

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import fields
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from binder.api.cards import CardSerializer
from binder.services.redemptions import (
    Attempt,
    Redeemed,
    prose_among,
    redeem,
    redeem_all,
    traded_away_ids,
)
from fmsf_site.core.api import read_body
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import client_address, signed_in_id
from fmsf_site.core.openapi import TOO_MANY_WRONG_CODES, AnyOfSerializer, refusal
from fmsf_site.core.serializers import (
    ErrorSerializer,
    FlatSerializer,
    SinglePageSerializer,
    StringListField,
)

_MAX_WAIT_SECONDS = 10 * 365 * 24 * 60 * 60


class AnyTextField(fields.CharField):
    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).encode(errors="ignore").decode()  # Half an emoji.

    def run_validators(self, value: str) -> None:
        """Stray control characters come with pasting, and reading a code drops them."""


class OfflineTimeSerializer(Serializer[None]):
    # A length of time rather than a moment, since a phone's clock may be set wrong.
    offline_for = fields.IntegerField(
        min_value=0,
        max_value=_MAX_WAIT_SECONDS,
        default=0,
        help_text="The seconds since it was entered, to claim the batch's grace period.",
    )

    def validate_offline_for(self, seconds: int) -> timedelta:
        return timedelta(seconds=seconds)


class CodeRequestSerializer(OfflineTimeSerializer):
    code = AnyTextField(allow_blank=True, allow_null=True, default="")


class PasteRequestSerializer(OfflineTimeSerializer):
    text = AnyTextField(allow_blank=True, default="")


class WonSerializer(FlatSerializer[Any]):
    flatten = {"first": CardSerializer}
    cards = CardSerializer(many=True, help_text="All of a pack.")
    url = fields.CharField(
        source="redemption.get_absolute_url", help_text="The page that shows it."
    )
    traded_away = StringListField(
        help_text="The slugs of those in `cards` that you have since parted with."
    )


class AttemptSerializer(Serializer[Any]):
    code = fields.CharField()
    status = fields.IntegerField(help_text="What it would have been answered with alone.")


class WonAttemptSerializer(AttemptSerializer, WonSerializer):
    pass


class RefusedAttemptSerializer(AttemptSerializer, FlatSerializer[Any]):
    flatten = {"refusal": ErrorSerializer}
    is_prose = fields.BooleanField(
        help_text="It is part of a message around a code, and may not have been tried."
    )


class AnyAttemptSerializer(AnyOfSerializer):
    """What came of one code in a text."""

    options = [WonAttemptSerializer, RefusedAttemptSerializer]

    def to_representation(self, attempt: Any) -> dict[str, Any]:
        serializer = RefusedAttemptSerializer if "refusal" in attempt else WonAttemptSerializer
        return serializer(attempt).data


class AttemptListSerializer(SinglePageSerializer):
    results = AnyAttemptSerializer(many=True)


class RedeemView(APIView):
    @extend_schema(
        request=CodeRequestSerializer,
        responses={
            200: OpenApiResponse(WonSerializer, "You have redeemed this code before."),
            201: OpenApiResponse(WonSerializer, "The card is yours."),
            400: refusal("`blank`: it holds no letter or digit."),
            403: refusal("`guest`: you are a guest, and half of its few uses are gone."),
            404: refusal("`unknown`: it is mistyped, or was never minted. `detail` says which."),
            409: refusal("`used`: its uses are spent. `not-yet`: its time has not come."),
            410: refusal("`expired`: its time has passed. `revoked`: it was withdrawn."),
            429: TOO_MANY_WRONG_CODES,
        },
    )
    def post(self, request: Request) -> Response:
        """Redeem a code."""
        body = read_body(CodeRequestSerializer, request)
        redeemed = redeem(
            user_id=signed_in_id(request),
            typed=body["code"] or "",
            address=client_address(request),
            offline_for=body["offline_for"],
        )
        return Response(WonSerializer(_won(redeemed)).data, _status(redeemed))


class RedeemSeveralView(APIView):
    @extend_schema(request=PasteRequestSerializer, responses=AttemptListSerializer)
    def post(self, request: Request) -> Response:
        """Redeem each code in a text."""
        body = read_body(PasteRequestSerializer, request)
        attempts = redeem_all(
            user_id=signed_in_id(request),
            pasted=body["text"],
            address=client_address(request),
            offline_for=body["offline_for"],
        )
        return Response(attempts_as_json(attempts))


def attempts_as_json(attempts: list[Attempt]) -> dict[str, Any]:
    prose = prose_among(attempts)
    results = [
        {"code": code, "status": outcome.status, "refusal": outcome, "is_prose": code in prose}
        if isinstance(outcome, Refusal)
        else {"code": code, "status": _status(outcome), **_won(outcome)}
        for code, outcome in attempts
    ]
    return AttemptListSerializer({"results": results}).data


def _won(redeemed: Redeemed) -> dict[str, Any]:
    cards = list(redeemed.redemption.cards.all())
    gone = set() if redeemed.is_new else traded_away_ids(redeemed.redemption)
    return {
        "first": cards[0],
        "cards": cards,
        "redemption": redeemed.redemption,
        "traded_away": [card.slug for card in cards if card.pk in gone],
    }


def _status(redeemed: Redeemed) -> HTTPStatus:
    return HTTPStatus.CREATED if redeemed.is_new else HTTPStatus.OK
