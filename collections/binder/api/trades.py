from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import fields
from rest_framework.generics import ListAPIView, RetrieveAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from binder.models.cards import Character
from binder.models.trades import Trade
from binder.presenters.trades import TradeMatch, matches_for
from binder.services import trades
from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id
from fmsf_site.core.openapi import refusal
from fmsf_site.core.serializers import StringListField, UTCDateTimeField

_CLOSED = "`closed`: it is not open."
_MISSING = "`missing`: a side lacks a card."


class OfferRequestSerializer(Serializer[None]):
    to = fields.CharField(max_length=100, help_text="A fan's name.")
    give = fields.ListField(
        child=fields.CharField(max_length=50), help_text="At least one slug. One can be repeated."
    )
    take = fields.ListField(child=fields.CharField(max_length=50), default=list)


class SlugListField(StringListField):
    def to_representation(self, cards: list[Character]) -> list[str]:
        return [card.slug for card in cards]


class TradeSerializer(Serializer[Any]):
    id = fields.IntegerField(source="trade.pk")
    status = fields.ChoiceField(
        ["open", "accepted", "declined", "withdrawn", "lapsed"], source="trade.status"
    )
    mine = fields.BooleanField(source="is_mine", help_text="Whether you proposed it.")
    give = SlugListField(source="gives", help_text="The slugs of the cards that you would give.")
    take = SlugListField(source="takes")
    offered_at = UTCDateTimeField(source="trade.offered_at")
    lapses_at = UTCDateTimeField(source="trade.lapses_at")

    def get_fields(self) -> dict[str, Any]:
        partner = fields.CharField(source="partner", help_text="The other fan's name.")
        return super().get_fields() | {"with": partner}  # A keyword in Python.

    def to_representation(self, trade: Trade) -> dict[str, Any]:
        return super().to_representation(trade.seen_by(signed_in_id(self.context["request"])))


class TradeMatchSerializer(Serializer[TradeMatch]):
    name = fields.CharField()
    they_have = SlugListField()
    they_want = SlugListField()


class TradeListView(ListAPIView[Trade]):
    """List your trades, newest first."""

    serializer_class = TradeSerializer

    def get_queryset(self) -> QuerySet[Trade]:
        return Trade.objects.of(signed_in_id(self.request)).with_cards()

    @extend_schema(
        request=OfferRequestSerializer,
        responses={
            201: TradeSerializer,
            409: refusal(f"{_MISSING} `unavailable`: that fan is a guest, or has blocked you."),
        },
    )
    def post(self, request: Request) -> Response:
        """Offer a trade.

        The same offer again, while it is open, gives that trade.
        """
        offer = read_body(OfferRequestSerializer, request)
        trade = trades.offer(user_id=signed_in_id(request), **offer)
        return Response(self.get_serializer(trade).data, HTTPStatus.CREATED)


class TradeView(RetrieveAPIView[Trade]):
    """Get a trade of yours."""

    serializer_class = TradeSerializer

    def get_queryset(self) -> QuerySet[Trade]:
        return Trade.objects.of(signed_in_id(self.request)).with_cards()


@extend_schema(
    description="The same answer twice does no harm.",
    responses={200: TradeSerializer, 409: refusal(_CLOSED)},
)
class TradeAnswerView(TradeView):
    http_method_names = ["post", "options"]
    service: Callable[..., object]

    def post(self, request: Request, pk: int) -> Response:
        self.service(user_id=signed_in_id(request), trade_id=pk)
        return self.retrieve(request)


@extend_schema(responses={200: TradeSerializer, 409: refusal(f"{_MISSING} {_CLOSED}")})
class AcceptTradeView(TradeAnswerView):
    """Accept an offer to you."""

    service = staticmethod(trades.accept)


class DeclineTradeView(TradeAnswerView):
    """Decline an offer to you."""

    service = staticmethod(trades.decline)


class WithdrawTradeView(TradeAnswerView):
    """Withdraw an offer of yours."""

    service = staticmethod(trades.withdraw)


class TradeMatchListView(ListAPIView[Any]):
    """List up to 20 fans to trade with.

    Empty until `matching` is on, in your binder's choices.
    """

    serializer_class = TradeMatchSerializer

    def get_queryset(self) -> Any:
        return matches_for(signed_in_id(self.request))
