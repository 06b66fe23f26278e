from collections.abc import Callable
from typing import Any

from django.urls import reverse
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fmsf_site.core.api import read_query
from games.profiles.history import PlayedMatch
from games.profiles.players import Opponent, get_active_player
from games.profiles.stats import PlayerStats
from games.rules.protocol import Json
from games.rules.registry import ENGINES


class FilterSerializer(serializers.Serializer[None]):
    game = serializers.ChoiceField(list(ENGINES), required=False)
    opponent = serializers.CharField(required=False)


class ProfileView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, user_id: int) -> Response:
        player = get_active_player(user_id, viewer_id=request.user.pk)
        totals = PlayerStats(user_id, viewer_id=request.user.pk).by_game()
        return Response(
            {
                "id": user_id,
                "name": player.get_username(),
                "guest": player.is_guest,
                "url": reverse("games:profile", args=[user_id]),
                "totals": {game: tally._asdict() for game, tally in totals.items()},
            }
        )


class _FromHistory(GenericAPIView[Any]):
    permission_classes = [AllowAny]

    def stats(self, user_id: int) -> PlayerStats:
        viewer_id = self.request.user.pk
        return PlayerStats(get_active_player(user_id, viewer_id=viewer_id).pk, viewer_id=viewer_id)

    def paged(self, rows: Any, present: Callable[[Any], Json]) -> Response:
        page = self.paginate_queryset(rows) or []
        return self.get_paginated_response([present(row) for row in page])


class MatchHistoryView(_FromHistory):
    def get(self, request: Request, user_id: int) -> Response:
        wanted = read_query(FilterSerializer, request)
        return self.paged(self.stats(user_id).matches(**wanted), _match)


class OpponentListView(_FromHistory):
    def get(self, request: Request, user_id: int) -> Response:
        opponents = self.stats(user_id).by_opponent(**read_query(FilterSerializer, request))
        return self.paged(opponents, lambda pair: _opponent(pair[0]) | pair[1]._asdict())


def _opponent(opponent: Opponent) -> Json:
    return {"key": opponent.key, **opponent._asdict()}


def _match(played: PlayedMatch) -> Json:
    return {
        "id": played.id,
        "game": played.game,
        "date": played.day,
        "result": played.result,
        "score": played.score,
        "opponents": [
            _opponent(rival.opponent) | {"score": rival.score, "result": rival.result}
            for rival in played.rivals
        ],
        "ending": played.ending,
        "sudden_death": played.sudden_death,
        "taken_over": played.taken_over,
        "private": played.private,
        "replay": reverse("games:replay", args=[played.id]),
    }
