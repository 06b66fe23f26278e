from http import HTTPStatus
from typing import Any

from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id
from games.fencing import deck_lists, queries, services
from games.fencing.catalogue import CatalogueCard, catalogue
from games.fencing.deck_checks import DeckChecker
from games.rules.protocol import Json


class ChangesSerializer(serializers.Serializer[None]):
    name = serializers.CharField(required=False, allow_blank=True)
    counts = serializers.DictField(child=serializers.IntegerField(), required=False)
    shared = serializers.BooleanField(allow_null=True, default=None)


class NewDeckSerializer(serializers.Serializer[None]):
    name = serializers.CharField(default="", allow_blank=True)
    counts = serializers.DictField(child=serializers.IntegerField(), required=False)
    list = serializers.CharField(required=False, trim_whitespace=False)
    copy_of = serializers.SlugField(required=False)

    def validate(self, body: Json) -> Json:
        if len(body.keys() & {"counts", "list", "copy_of"}) != 1:
            raise serializers.ValidationError("Give one of counts, list and copy_of.")
        return body


class CardSerializer(serializers.BaseSerializer[CatalogueCard]):
    def to_representation(self, entry: CatalogueCard) -> Json:
        more = {"most": entry.max_copies, "promotional": bool(entry.collectible_id)}
        return {"id": entry.id, **entry.face, **more, "credit": entry.credit, "data": entry.data}


class CardListView(ListAPIView[Any]):
    permission_classes = [AllowAny]
    serializer_class = CardSerializer

    def get_queryset(self) -> Any:
        search = self.request.query_params.get("q", "")[:100]
        return [entry for entry in catalogue().values() if entry.matches(search)]


class DeckListView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    def get(self, request: Request) -> Response:
        checker = DeckChecker(request.user.pk)
        decks = [*queries.starters(), *queries.decks_of(request.user.pk)]
        return Response({"results": [_described(deck, checker) for deck in decks], "next": None})

    def post(self, request: Request) -> Response:
        user_id, body = signed_in_id(request), read_body(NewDeckSerializer, request)
        skipped: list[str] = []
        left_out: list[str] = []
        if "copy_of" in body:
            deck = services.copy(user_id=user_id, key=body["copy_of"])
        elif "list" in body:
            pasted = deck_lists.parse_list(body["list"], catalogue())
            deck = services.create_from_list(user_id=user_id, pasted=pasted, name=body["name"])
            skipped, left_out = pasted.skipped, pasted.left_out
        else:
            deck = services.create(user_id=user_id, **body)
        described = _described(queries.info_of(deck), DeckChecker(user_id))
        return Response({**described, "skipped": skipped, "left_out": left_out}, HTTPStatus.CREATED)


class DeckView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    def get(self, request: Request, key: str) -> Response:
        deck = queries.get_visible(user_id=request.user.pk, key=key)
        return Response(_described(deck, DeckChecker(request.user.pk)))

    def patch(self, request: Request, key: str) -> Response:
        changes = read_body(ChangesSerializer, request)
        services.change(user_id=signed_in_id(request), key=key, **changes)
        return self.get(request, key)

    def delete(self, request: Request, key: str) -> Response:
        services.delete(user_id=signed_in_id(request), key=key)
        return Response(status=HTTPStatus.NO_CONTENT)


def _described(deck: queries.DeckInfo, checker: DeckChecker) -> Json:
    return {
        "id": deck.key,
        "name": deck.name,
        "starter": deck.stored is None,
        "shared": deck.stored is None or deck.stored.is_shared,
        "counts": deck.counts,
        "problems": checker.problems(deck.counts),
        "list": deck_lists.format_list(deck.name, deck.counts, checker.cards),
    }
