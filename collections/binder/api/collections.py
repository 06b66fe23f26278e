"""A fan's own choices, and their binder as a spreadsheet."""

from http import HTTPStatus

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from binder.api.cards import CardSerializer
from binder.models.cards import Character
from binder.presenters.collections import collector_of
from binder.services import binder_csv, collections
from binder.services.fans import cards_named
from fmsf_site.core.api import read_body
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import download, public_link, signed_in_id
from fmsf_site.core.spreadsheets.decisions import AmbiguousList, Reading
from fmsf_site.core.spreadsheets.sheets import CSV, write_csv


class PaperSerializer(serializers.Serializer[None]):
    count = serializers.IntegerField()


class ChoicesSerializer(serializers.Serializer[None]):
    shared = serializers.BooleanField(allow_null=True, default=None)
    matching = serializers.BooleanField(allow_null=True, default=None)


class ImportSerializer(serializers.Serializer[None]):
    csv = serializers.CharField(trim_whitespace=False)
    confirm = serializers.BooleanField(default=False)
    overlap = serializers.ChoiceField(["add", "top-up"], default=None)
    owned = serializers.IntegerField(default=None)
    choices = serializers.DictField(child=serializers.CharField(max_length=200), required=False)


class WishlistView(ListAPIView[Character]):
    serializer_class = CardSerializer

    def get_queryset(self) -> QuerySet[Character]:
        wished = Character.objects.filter(wishes__user_id=signed_in_id(self.request))
        return wished.select_related("card_set").order_by("name", "pk")


class WishView(APIView):
    def put(self, request: Request, slug: str) -> Response:
        return self._set(request, slug, wanted=True)

    def delete(self, request: Request, slug: str) -> Response:
        return self._set(request, slug, wanted=False)

    def _set(self, request: Request, slug: str, *, wanted: bool) -> Response:
        [card] = cards_named([slug])
        collections.set_wish(user_id=signed_in_id(request), character=card, wanted=wanted)
        return Response(status=HTTPStatus.NO_CONTENT)


class PaperCopiesView(APIView):
    def put(self, request: Request, slug: str) -> Response:
        [card], body = cards_named([slug]), read_body(PaperSerializer, request)
        collections.set_paper_copies(user_id=signed_in_id(request), character=card, **body)
        return Response(status=HTTPStatus.NO_CONTENT)


class ChoicesView(APIView):
    def get(self, request: Request) -> Response:
        mine = collector_of(signed_in_id(request))
        link = public_link(request, mine.get_absolute_url()) if mine.share_key else None
        return Response({"shared": bool(link), "link": link, "matching": mine.matching})

    def patch(self, request: Request) -> Response:
        user_id, body = signed_in_id(request), read_body(ChoicesSerializer, request)
        with transaction.atomic():
            if body["shared"] is not None:
                collections.set_sharing(user_id=user_id, sharing=body["shared"])
            if body["matching"] is not None:
                collections.set_matching(user_id=user_id, matching=body["matching"])
        return self.get(request)


class ExportView(APIView):
    def get(self, request: Request) -> HttpResponse:
        rows = binder_csv.export_rows(signed_in_id(request))
        return download(write_csv(rows), "binder.csv", CSV)


class ImportView(APIView):
    def post(self, request: Request) -> Response:
        try:
            return self._import(request)
        except AmbiguousList as unclear:
            asked = [
                f'{it.question} Set "{it.key}" in `choices` to one of: {it.listed()}.'
                for it in unclear.questions
            ]
            raise Refusal(unclear.code, " ".join(asked)) from unclear

    def _import(self, request: Request) -> Response:
        user_id, body = signed_in_id(request), read_body(ImportSerializer, request)
        data, choices = body.pop("csv").encode(), body.pop("choices", {})
        choices.pop("encoding", None)  # It came as text.
        reading = Reading(choices)
        if body.pop("confirm"):
            added = binder_csv.import_cards(user_id=user_id, data=data, reading=reading, **body)
            return Response({"added": added}, HTTPStatus.CREATED)
        cards = binder_csv.preview_cards(user_id=user_id, data=data, reading=reading)
        preview = {
            "cards": [
                {"card": line.character.slug, "count": line.count, "owned": line.owned}
                for line in cards.lines
            ],
            "problems": [problem._asdict() for problem in cards.problems],
            "warnings": cards.warnings,
            "owned": cards.owned,
            "read_as": [
                {"key": it.key, "value": it.taken, "shown": it.taken_label}
                for it in reading.settled
            ],
        }
        return Response(preview)
