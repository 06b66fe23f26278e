from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.timesince import timesince

from fmsf_site.core.admin import ROWS_PER_PAGE, ShortRelatedFilter
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import signed_in_id
from games.matches import positions
from games.matches.queries import deciding_match
from tournaments.models.tables import Side, Table
from tournaments.services import advance
from tournaments.services.transaction import log_change


class AwardForm(forms.ModelForm[Table]):
    winner = forms.ModelChoiceField(
        Side.objects.none(),
        label="Send through",
        widget=forms.RadioSelect,
        help_text="For when the other player has not come, or has left. This ends the match.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        winner: Any = self.fields["winner"]
        winner.queryset = self.instance.sides.all()


@admin.register(Table)
class TableAdmin(admin.ModelAdmin[Table]):
    """Lets an organizer decide a table that has stalled. Tables are opened by the site alone."""

    list_display = ["occasion", "players", "result"]
    list_filter = [("tournament", ShortRelatedFilter)]
    list_per_page = ROWS_PER_PAGE
    show_full_result_count = False
    ordering = ["-pk"]
    readonly_fields = ["occasion", "players", "result"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        tables = super().get_queryset(request).select_related("match", "tournament")
        return tables.defer("match__setup", "tournament__record").prefetch_related(
            "sides__entrant__user"
        )

    @admin.display(description="Round")
    def occasion(self, table: Table) -> str:
        return f"{table.tournament}: {table.title}"

    def players(self, table: Table) -> str:
        return " v ".join(map(str, table.sides.all()))

    def result(self, table: Table) -> str:
        if table.ending:
            winners = ", ".join(str(side) for side in table.sides.all() if side.won)
            return f"{winners} won ({table.ending})"
        if table.match is None:
            return "On paper"
        position = positions.load(deciding_match(table.match).pk)
        awaited = ", ".join(map(str, position.awaited()))
        since = timesince(position.match.turn_began_at)
        return f"Waiting for {awaited} ({since})" if awaited else "Just ended"

    def get_form(
        self, request: HttpRequest, obj: Table | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        if self.has_change_permission(request, obj):
            kwargs["form"] = AwardForm
        return super().get_form(request, obj, change, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Table | None = None) -> Any:
        can_award = self.has_change_permission(request, obj)
        return [*self.readonly_fields, "winner"] if can_award else self.readonly_fields

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return not (obj and obj.ending) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return False

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            self.message_user(request, refusal.detail, messages.ERROR)
            return redirect("admin:tournaments_table_changelist")

    def save_model(self, request: HttpRequest, obj: Table, form: Any, change: bool) -> None:
        advance.award_table(side=(side := form.cleaned_data["winner"]))
        what = f"sent {side} through at {str(obj).lower()}"
        log_change(obj.tournament, what, by=signed_in_id(request))

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        return f"Sent {form.cleaned_data['winner']} through."
