from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import ListAPIView, RetrieveAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from binder.models.cards import Character
from binder.models.trades import Trade
from binder.presenters import trade_matches
from binder.services import trades
from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id


class OfferSerializer(serializers.Serializer[None]):
    to = serializers.CharField(max_length=100)
    give = serializers.ListField(child=serializers.CharField(max_length=50))
    take = serializers.ListField(child=serializers.CharField(max_length=50), default=list)


class TradeSerializer(serializers.BaseSerializer[Trade]):
    def to_representation(self, trade: Trade) -> dict[str, Any]:
        side = trade.seen_by(signed_in_id(self.context["request"]))
        return {
            "id": trade.pk,
            "status": trade.status,
            "with": side.partner,
            "mine": side.is_mine,
            "give": _slugs(side.gives),
            "take": _slugs(side.takes),
            "offered_at": trade.offered_at,
            "lapses_at": trade.lapses_at,
        }


class MatchSerializer(serializers.BaseSerializer[trade_matches.TradeMatch]):
    def to_representation(self, match: trade_matches.TradeMatch) -> dict[str, Any]:
        return {
            "name": match.name,
            "they_have": _slugs(match.they_have),
            "they_want": _slugs(match.they_want),
        }


class TradeListView(ListAPIView[Trade]):
    serializer_class = TradeSerializer

    def get_queryset(self) -> QuerySet[Trade]:
        return Trade.objects.of(signed_in_id(self.request)).with_cards()

    def post(self, request: Request) -> Response:
        trade = trades.offer(user_id=signed_in_id(request), **read_body(OfferSerializer, request))
        return Response(self.get_serializer(trade).data, HTTPStatus.CREATED)


class TradeView(RetrieveAPIView[Trade]):
    serializer_class = TradeSerializer

    def get_queryset(self) -> QuerySet[Trade]:
        return Trade.objects.of(signed_in_id(self.request)).with_cards()


class TradeAnswerView(TradeView):
    http_method_names = ["post", "options"]

    def post(self, request: Request, pk: int, answer: str) -> Response:
        trades.ANSWERS[answer](user_id=signed_in_id(request), trade_id=pk)
        return self.retrieve(request)


class TradeMatchListView(ListAPIView[Any]):
    serializer_class = MatchSerializer

    def get_queryset(self) -> Any:
        return trade_matches.matches_for(signed_in_id(self.request))


def _slugs(cards: list[Character]) -> list[str]:
    return [card.slug for card in cards]
