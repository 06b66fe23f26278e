from http import HTTPStatus
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fmsf_site.core.api import read_body
from fmsf_site.core.http import client_address, signed_in_id
from games.models import MAX_DECK_KEY
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services import check_in, claims, registration


class EntrySerializer(serializers.Serializer[None]):
    deck = serializers.CharField(max_length=MAX_DECK_KEY, required=False, allow_blank=True)


class CheckInSerializer(EntrySerializer):
    key = serializers.CharField(max_length=100, required=False, allow_blank=True)


class ClaimSerializer(serializers.Serializer[None]):
    code = serializers.CharField(max_length=100)


class EntryView(APIView):
    def get(self, request: Request, slug: str) -> Response:
        return _shown(get_object_or_404(Entrant, **_who_and_where(request, slug)))

    def put(self, request: Request, slug: str) -> Response:
        details = read_body(EntrySerializer, request)
        return _shown(registration.register(**_who_and_where(request, slug), **details))

    post = put

    def delete(self, request: Request, slug: str) -> Response:
        registration.withdraw(**_who_and_where(request, slug))
        return Response(status=HTTPStatus.NO_CONTENT)


class CheckInView(APIView):
    def post(self, request: Request, slug: str) -> Response:
        details = read_body(CheckInSerializer, request)
        return _shown(check_in.check_in(**_who_and_where(request, slug), **details))


class ClaimView(APIView):
    def post(self, request: Request) -> Response:
        who, address = signed_in_id(request), client_address(request)
        code = read_body(ClaimSerializer, request)["code"]
        return _shown(claims.claim(user_id=who, code=code, address=address))


def _who_and_where(request: Request, slug: str) -> dict[str, Any]:
    tournament = get_object_or_404(Tournament, slug=slug)
    return {"tournament_id": tournament.pk, "user_id": signed_in_id(request)}


def _shown(entrant: Entrant) -> Response:
    return Response(
        {
            "id": entrant.pk,
            "tournament": entrant.tournament.slug,
            "status": entrant.status,
            "place_in_queue": registration.place_in_queue(entrant),
            "checked_in": entrant.checked_in_at is not None,
            "deck": entrant.deck,
        }
    )
