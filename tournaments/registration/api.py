from http import HTTPStatus
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import fields
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from fmsf_site.core.api import read_body
from fmsf_site.core.http import client_address, signed_in_id
from fmsf_site.core.openapi import NO_CONTENT, TOO_MANY_WRONG_CODES, refusal
from games.models import MAX_DECK_KEY
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services import claims, registration


class EntryRequestSerializer(Serializer[None]):
    deck = fields.CharField(
        max_length=MAX_DECK_KEY,
        required=False,
        allow_blank=True,
        help_text="In fencing, a deck's id.",
    )


class CheckInRequestSerializer(EntryRequestSerializer):
    key = fields.CharField(
        max_length=100,
        required=False,
        allow_blank=True,
        help_text="On paper, from the sign's link.",
    )


class ClaimRequestSerializer(Serializer[None]):
    code = fields.CharField(max_length=100)


class EntrySerializer(Serializer[Entrant]):
    id = fields.IntegerField(help_text="The entrant's.")
    tournament = fields.CharField(source="tournament.slug")
    status = fields.ChoiceField(Entrant.Status.values)
    place_in_queue = fields.SerializerMethodField()
    checked_in = fields.BooleanField(source="is_checked_in")
    deck = fields.CharField()

    def get_place_in_queue(self, entrant: Entrant) -> int | None:
        """On the waiting list."""
        return registration.place_in_queue(entrant)


class EntryView(APIView):
    @extend_schema(responses=EntrySerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Get your entry."""
        entrant = get_object_or_404(Entrant, **_entry_ids(request, slug))
        return Response(EntrySerializer(entrant).data)

    @extend_schema(
        request=EntryRequestSerializer,
        responses={
            200: EntrySerializer,
            403: refusal("`guest`."),
            409: refusal("`closed` or `full`."),
        },
    )
    def put(self, request: Request, slug: str) -> Response:
        """Register."""
        details = read_body(EntryRequestSerializer, request)
        entrant = registration.register(**_entry_ids(request, slug), **details)
        return Response(EntrySerializer(entrant).data)

    post = put

    @extend_schema(responses=NO_CONTENT)
    def delete(self, request: Request, slug: str) -> Response:
        """Withdraw."""
        registration.withdraw(**_entry_ids(request, slug))
        return Response(status=HTTPStatus.NO_CONTENT)


class CheckInView(APIView):
    @extend_schema(
        request=CheckInRequestSerializer,
        responses={
            200: EntrySerializer,
            403: refusal("`needs-sign` or `guest`."),
            409: refusal("`closed`, `full`, `no-check-in` or `too-early`."),
        },
    )
    def post(self, request: Request, slug: str) -> Response:
        """Check in, and register if need be."""
        details = read_body(CheckInRequestSerializer, request)
        entrant = registration.check_in(**_entry_ids(request, slug), **details)
        return Response(EntrySerializer(entrant).data)


class ClaimView(APIView):
    @extend_schema(
        request=ClaimRequestSerializer,
        responses={
            200: EntrySerializer,
            409: refusal("`claimed`, or `entered`: you have an entry there already."),
            429: TOO_MANY_WRONG_CODES,
        },
    )
    def post(self, request: Request) -> Response:
        """Claim a walk-up's entry by its code."""
        who, address = signed_in_id(request), client_address(request)
        code = read_body(ClaimRequestSerializer, request)["code"]
        entrant = claims.claim(user_id=who, code=code, address=address)
        return Response(EntrySerializer(entrant).data)


def _entry_ids(request: Request, slug: str) -> dict[str, Any]:
    tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
    return {"tournament_id": tournament.pk, "user_id": signed_in_id(request)}
