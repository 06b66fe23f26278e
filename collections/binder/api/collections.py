"""Routes for a fan's wishlist, paper copies, sharing choices, and binder import and export."""

from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import fields
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from binder.api.cards import CardSerializer
from binder.models.cards import Character, cards_named
from binder.models.collections import Collector
from binder.presenters.collections import collector_of
from binder.presenters.pockets import listed_for
from binder.services import binder_csv, collections
from fmsf_site.core.api import read_body
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import download_response, public_link, signed_in_id
from fmsf_site.core.openapi import NO_CONTENT, refusal
from fmsf_site.core.serializers import StringListField
from fmsf_site.core.spreadsheets.import_choices import AmbiguousList, Reading
from fmsf_site.core.spreadsheets.sheets import CSV, write_csv


class PaperRequestSerializer(Serializer[None]):
    count = fields.IntegerField()


class ChoicesRequestSerializer(Serializer[None]):
    shared = fields.BooleanField(allow_null=True, default=None)
    matching = fields.BooleanField(allow_null=True, default=None)


class ChoicesSerializer(Serializer[Collector]):
    shared = fields.SerializerMethodField()
    link = fields.SerializerMethodField()
    matching = fields.BooleanField(
        help_text="Whether you are suggested to others for trades, and they to you."
    )

    def get_shared(self, collector: Collector) -> bool:
        """Whether anybody with the link can see your binder."""
        return bool(collector.share_key)

    def get_link(self, collector: Collector) -> str | None:
        request = self.context["request"]
        return public_link(request, collector.get_absolute_url()) if collector.share_key else None


class ImportRequestSerializer(Serializer[None]):
    csv = fields.CharField(trim_whitespace=False)
    confirm = fields.BooleanField(default=False)
    overlap = fields.ChoiceField(
        ["add", "top-up"], default=None, help_text="What to do about cards that you have already."
    )
    owned = fields.IntegerField(
        default=None,
        help_text="The preview's. With it, a request that arrives twice does not add twice.",
    )
    choices = fields.DictField(
        child=fields.CharField(max_length=200),
        required=False,
        help_text='How to read the list, such as `{"count": "Foil Qty"}`. `name`, `count` and '
        "`status` take a heading, several joined by `+`, or `none`.",
    )


class ImportLineSerializer(Serializer[Any]):
    card = fields.CharField(source="character.slug")
    count = fields.IntegerField()
    owned = fields.IntegerField()


class ImportProblemSerializer(Serializer[Any]):
    row = fields.IntegerField()
    text = fields.CharField()
    cause = fields.CharField()


class ImportDecisionSerializer(Serializer[Any]):
    key = fields.CharField()
    value = fields.CharField(source="taken")
    shown = fields.CharField(source="taken_label")


class ImportPreviewSerializer(Serializer[Any]):
    cards = ImportLineSerializer(source="preview.lines", many=True)
    problems = ImportProblemSerializer(source="preview.problems", many=True)
    warnings = StringListField(source="preview.warnings")
    owned = fields.IntegerField(
        source="preview.owned", help_text="How many of these cards you have already, in all."
    )
    read_as = ImportDecisionSerializer(
        source="reading.settled",
        many=True,
        help_text="The headings and columns that were taken. `choices` takes the same keys and "
        "values.",
    )


class ImportResultSerializer(Serializer[int]):
    added = fields.IntegerField(source="*")


class WishlistView(ListAPIView[Character]):
    """List the cards that you wish for."""

    serializer_class = CardSerializer

    def get_queryset(self) -> QuerySet[Character]:
        wished = Character.objects.filter(listed_for(None), wishes__user=signed_in_id(self.request))
        return wished.select_related("card_set").order_by("name", "pk")


class WishView(APIView):
    @extend_schema(responses=NO_CONTENT)
    def put(self, request: Request, slug: str) -> Response:
        """Wish for a card."""
        return self._set(request, slug, wanted=True)

    @extend_schema(responses=NO_CONTENT)
    def delete(self, request: Request, slug: str) -> Response:
        """Stop wishing for a card."""
        return self._set(request, slug, wanted=False)

    def _set(self, request: Request, slug: str, *, wanted: bool) -> Response:
        [card] = cards_named([slug])
        collections.set_wish(user_id=signed_in_id(request), character=card, wanted=wanted)
        return Response(status=HTTPStatus.NO_CONTENT)


class PaperCopiesView(APIView):
    @extend_schema(request=PaperRequestSerializer, responses=NO_CONTENT)
    def put(self, request: Request, slug: str) -> Response:
        """Set how many self-reported copies of a card you have."""
        [card], body = cards_named([slug]), read_body(PaperRequestSerializer, request)
        collections.set_paper_copies(user_id=signed_in_id(request), character=card, **body)
        return Response(status=HTTPStatus.NO_CONTENT)


class ChoicesView(APIView):
    @extend_schema(responses=ChoicesSerializer)
    def get(self, request: Request) -> Response:
        """See who can find your binder."""
        mine = collector_of(signed_in_id(request))
        return Response(ChoicesSerializer(mine, context={"request": request}).data)

    @extend_schema(request=ChoicesRequestSerializer, responses=ChoicesSerializer)
    def patch(self, request: Request) -> Response:
        """Choose who can find your binder."""
        user_id, body = signed_in_id(request), read_body(ChoicesRequestSerializer, request)
        with transaction.atomic():
            if body["shared"] is not None:
                collections.set_sharing(user_id=user_id, sharing=body["shared"])
            if body["matching"] is not None:
                collections.set_matching(user_id=user_id, matching=body["matching"])
        return self.get(request)


class ExportView(APIView):
    @extend_schema(responses={(200, "text/csv"): str})
    def get(self, request: Request) -> HttpResponse:
        """Download your binder."""
        rows = binder_csv.export_rows(signed_in_id(request))
        return download_response(write_csv(rows), "binder.csv", CSV)


class ImportView(APIView):
    @extend_schema(
        request=ImportRequestSerializer,
        responses={
            200: OpenApiResponse(ImportPreviewSerializer, "Without `confirm`, a preview."),
            201: OpenApiResponse(ImportResultSerializer, "With `confirm`, it is saved."),
            409: refusal(
                "`would-double`: you have some of its cards, and gave no `overlap`. `changed`: "
                "`owned` no longer holds. `unclear`: it can be read in two ways, and `detail` says "
                "what to put in `choices`."
            ),
        },
    )
    def post(self, request: Request) -> Response:
        """Import a list of cards."""
        user_id, body = signed_in_id(request), read_body(ImportRequestSerializer, request)
        data, choices = body.pop("csv").encode(), body.pop("choices", {})
        choices.pop("encoding", None)  # It came as text.
        reading = Reading(choices)
        try:
            if body.pop("confirm"):
                added = binder_csv.import_cards(user_id=user_id, data=data, reading=reading, **body)
                return Response(ImportResultSerializer(added).data, HTTPStatus.CREATED)
            preview = binder_csv.preview_cards(user_id=user_id, data=data, reading=reading)
        except AmbiguousList as unclear:
            asked = [
                f'{it.question} Set "{it.key}" in `choices` to one of: {it.listed()}.'
                for it in unclear.questions
            ]
            raise Refusal(unclear.code, " ".join(asked)) from unclear
        return Response(ImportPreviewSerializer({"preview": preview, "reading": reading}).data)
