from http import HTTPStatus

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from binder.base.api import read_body
from binder.base.web import client_address, signed_in_id
from binder.models import Character
from binder.queries import binder_of, cards_given_by
from binder.services.redeeming import redeem


class AnyTextField(serializers.CharField):
    def run_validators(self, value: str) -> None:
        """Stray control characters come with pasting, and reading a code drops them."""


class CodeSerializer(serializers.Serializer[None]):
    code = AnyTextField(allow_blank=True, allow_null=True, default="")


class CardSerializer(serializers.ModelSerializer[Character]):
    card = serializers.SlugField(source="slug")

    class Meta:
        model = Character
        fields = ["card", "name", "kind", "motto", "performer"]


class OwnedCardSerializer(CardSerializer):
    count = serializers.IntegerField()

    class Meta(CardSerializer.Meta):
        fields = [*CardSerializer.Meta.fields, "count"]


class Redemptions(APIView):
    def post(self, request: Request) -> Response:
        redemption, is_new = redeem(
            user_id=signed_in_id(request),
            typed=read_body(CodeSerializer, request)["code"] or "",
            address=client_address(request),
        )
        cards = [CardSerializer(card).data for card in cards_given_by(redemption)]
        status = HTTPStatus.CREATED if is_new else HTTPStatus.OK
        return Response({**cards[0], "cards": cards}, status)


class Binder(ListAPIView[Character]):
    serializer_class = OwnedCardSerializer

    def get_queryset(self) -> QuerySet[Character]:
        return binder_of(signed_in_id(self.request))
