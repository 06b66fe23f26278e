from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from fmsf_site.core.admin import ReadOnlyMixin
from games.models import Match


@admin.register(Match)
class MatchAdmin(ReadOnlyMixin, admin.ModelAdmin[Match]):
    """A read-only list of matches. It hides the deck and the moves, since staff play too."""

    list_display = ["id", "players", "status", "occasion", "created_at"]
    list_filter = ["status", "game", "rated", "private"]
    search_fields = ["id", "seats__user__username"]
    show_full_result_count = False
    fields = [
        "game",
        "characters",
        "clock",
        "increment",
        "rated",
        "private",
        "players",
        "status",
        "occasion",
        "seq",
        "scores",
        "ending",
        "ended_at",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).defer("setup").prefetch_related("seats__user")

    def players(self, match: Match) -> str:
        return ", ".join(map(str, match.seats.all()))
