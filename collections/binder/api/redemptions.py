from datetime import timedelta
from http import HTTPStatus
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from binder.api.cards import CardSerializer
from binder.services.redemptions import Redeemed, prose_among, redeem, redeem_all, traded_away_ids
from fmsf_site.core.api import read_body
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import client_address, signed_in_id

_MAX_WAIT_SECONDS = 10 * 365 * 24 * 60 * 60


class AnyTextField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).encode(errors="ignore").decode()  # Half an emoji.

    def run_validators(self, value: str) -> None:
        """Stray control characters come with pasting, and reading a code drops them."""


class OfflineTimeSerializer(serializers.Serializer[None]):
    # A length of time rather than a moment, since a phone's clock may be set wrong.
    offline_for = serializers.IntegerField(min_value=0, max_value=_MAX_WAIT_SECONDS, default=0)

    def validate_offline_for(self, seconds: int) -> timedelta:
        return timedelta(seconds=seconds)


class CodeSerializer(OfflineTimeSerializer):
    code = AnyTextField(allow_blank=True, allow_null=True, default="")


class PasteSerializer(OfflineTimeSerializer):
    text = AnyTextField(allow_blank=True, default="")


class RedeemView(APIView):
    def post(self, request: Request) -> Response:
        body = read_body(CodeSerializer, request)
        redeemed = redeem(
            user_id=signed_in_id(request),
            typed=body["code"] or "",
            address=client_address(request),
            offline_for=body["offline_for"],
        )
        return Response(_won(redeemed), _status(redeemed))


class RedeemSeveralView(APIView):
    def post(self, request: Request) -> Response:
        body = read_body(PasteSerializer, request)
        attempts = redeem_all(
            user_id=signed_in_id(request),
            pasted=body["text"],
            address=client_address(request),
            offline_for=body["offline_for"],
        )
        prose = prose_among(attempts)
        results = [
            {"code": code, "status": outcome.status, **outcome.as_json(), "is_prose": code in prose}
            if isinstance(outcome, Refusal)
            else {"code": code, "status": _status(outcome), **_won(outcome)}
            for code, outcome in attempts
        ]
        return Response({"results": results, "next": None})


def _won(redeemed: Redeemed) -> dict[str, Any]:
    given = list(redeemed.redemption.cards.all())
    gone = set() if redeemed.is_new else traded_away_ids(redeemed.redemption)
    cards = [CardSerializer(card).data for card in given]
    return {
        **cards[0],
        "cards": cards,
        "url": redeemed.redemption.get_absolute_url(),
        "traded_away": [card.slug for card in given if card.pk in gone],
    }


def _status(redeemed: Redeemed) -> HTTPStatus:
    return HTTPStatus.CREATED if redeemed.is_new else HTTPStatus.OK
