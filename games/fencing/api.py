from http import HTTPStatus
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import fields
from rest_framework.exceptions import ValidationError
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from fmsf_site.core.api import read_body
from fmsf_site.core.http import signed_in_id
from fmsf_site.core.openapi import NO_CONTENT
from fmsf_site.core.serializers import FlatSerializer, SinglePageSerializer, StringListField
from games.fencing import deck_lists, queries, services
from games.fencing.catalogue import CatalogueCard, catalogue
from games.fencing.deck_checks import DeckChecker
from games.rules.protocol import Json


class ChangesRequestSerializer(Serializer[None]):
    name = fields.CharField(required=False, allow_blank=True)
    counts = fields.DictField(
        child=fields.IntegerField(), required=False, help_text="All of them, by card id."
    )
    shared = fields.BooleanField(allow_null=True, default=None)


class NewDeckRequestSerializer(Serializer[None]):
    name = fields.CharField(default="", allow_blank=True)
    counts = fields.DictField(child=fields.IntegerField(), required=False, help_text="By card id.")
    list = fields.CharField(required=False, trim_whitespace=False, help_text="As text.")
    copy_of = fields.SlugField(required=False, help_text="A deck's id.")

    def validate(self, body: Json) -> Json:
        if len(body.keys() & {"counts", "list", "copy_of"}) != 1:
            raise ValidationError("Give one of counts, list and copy_of.")
        return body


class FaceSerializer(Serializer[Any]):
    name = fields.CharField()
    type = fields.CharField()
    type_name = fields.CharField()
    text = fields.CharField()
    flavour = fields.CharField()
    art = fields.CharField()
    data: Any = fields.DictField()


class FencingCardSerializer(FlatSerializer[CatalogueCard]):
    flatten = {"face": FaceSerializer}
    id = fields.CharField()
    most = fields.IntegerField(
        source="max_copies", allow_null=True, help_text="Copies in one deck."
    )
    promotional = fields.SerializerMethodField()
    credit = fields.CharField()
    data: Any = fields.DictField()

    def get_promotional(self, card: CatalogueCard) -> bool:
        return bool(card.collectible_id)


class DeckSerializer(Serializer[queries.DeckInfo]):
    id = fields.CharField(source="key")
    name = fields.CharField()
    starter = fields.SerializerMethodField()
    shared = fields.BooleanField(source="is_shared", read_only=True)
    counts = fields.DictField(child=fields.IntegerField(), help_text="By card id.")
    problems = fields.SerializerMethodField()

    def get_starter(self, deck: queries.DeckInfo) -> bool:
        return deck.owner_id is None

    def get_problems(self, deck: queries.DeckInfo) -> list[str]:
        """What keeps you from bringing it to a table."""
        checker: DeckChecker = self.context["checker"]
        return checker.problems(deck.counts)

    list = fields.SerializerMethodField()  # Down here, since it hides the built-in name.

    def get_list(self, deck: queries.DeckInfo) -> str:
        """The deck as text."""
        return deck_lists.format_list(deck.name, deck.counts, self.context["checker"].cards)


class NewDeckSerializer(DeckSerializer):
    skipped = StringListField(help_text="The lines of `list` that were taken for headings.")
    left_out = StringListField(
        help_text="The lines of a sideboard in `list`, which a deck does not have."
    )


class DeckListSerializer(SinglePageSerializer):
    results = DeckSerializer(many=True)


@extend_schema(parameters=[OpenApiParameter("q", description="Words to look for.")])
class CardListView(ListAPIView[Any]):
    """List the cards."""

    permission_classes = [AllowAny]
    serializer_class = FencingCardSerializer

    def get_queryset(self) -> Any:
        search = self.request.query_params.get("q", "")[:100]
        return [entry for entry in catalogue().values() if entry.matches(search)]


class DeckListView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=DeckListSerializer)
    def get(self, request: Request) -> Response:
        """List the starter decks, then your own.

        The starter decks are `classicist`, `whirlwind` and `scoundrel`.
        """
        context = {"checker": DeckChecker(request.user.pk)}
        decks = [*queries.starters(), *queries.decks_of(request.user.pk)]
        return Response(DeckListSerializer({"results": decks}, context=context).data)

    @extend_schema(request=NewDeckRequestSerializer, responses={201: NewDeckSerializer})
    def post(self, request: Request) -> Response:
        """Make a deck.

        Give one of `counts`, `list` and `copy_of`. The same deck again gives that deck.
        """
        user_id, body = signed_in_id(request), read_body(NewDeckRequestSerializer, request)
        notes: dict[str, list[str]] = {"skipped": [], "left_out": []}
        if "copy_of" in body:
            deck = services.copy(user_id=user_id, key=body["copy_of"])
        elif "list" in body:
            pasted = deck_lists.parse_list(body["list"], catalogue())
            deck = services.create_from_list(user_id=user_id, pasted=pasted, name=body["name"])
            notes = {"skipped": pasted.skipped, "left_out": pasted.left_out}
        else:
            deck = services.create(user_id=user_id, **body)
        answer = DeckSerializer(queries.info_of(deck), context={"checker": DeckChecker(user_id)})
        return Response({**answer.data, **notes}, HTTPStatus.CREATED)


class DeckView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=DeckSerializer)
    def get(self, request: Request, key: str) -> Response:
        """Get a starter deck, your own, or a shared one."""
        deck = queries.get_visible(user_id=request.user.pk, key=key)
        context = {"checker": DeckChecker(request.user.pk)}
        return Response(DeckSerializer(deck, context=context).data)

    @extend_schema(request=ChangesRequestSerializer, responses=DeckSerializer)
    def patch(self, request: Request, key: str) -> Response:
        """Change a deck."""
        changes = read_body(ChangesRequestSerializer, request)
        services.change(user_id=signed_in_id(request), key=key, **changes)
        return self.get(request, key)

    @extend_schema(responses=NO_CONTENT)
    def delete(self, request: Request, key: str) -> Response:
        """Delete a deck."""
        services.delete(user_id=signed_in_id(request), key=key)
        return Response(status=HTTPStatus.NO_CONTENT)
