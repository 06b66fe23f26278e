from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import admin, messages
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.timesince import timesince

from binder.base.admin import ReadOnly
from binder.base.refusals import Refusal
from games import positions
from games.queries import decider_of
from tournaments.forms import AwardForm, LocalTimeField, TournamentForm
from tournaments.models import Entrant, Table, Tournament
from tournaments.services import leaderboards, running


class EntrantInline(ReadOnly, admin.TabularInline[Entrant, Tournament]):
    model = Entrant
    readonly_fields = ["user", "registered_at", "seed", "place"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entrant]:
        return super().get_queryset(request).select_related("user")


@admin.register(Tournament)
class TournamentAdmin(admin.ModelAdmin[Tournament]):
    form = TournamentForm
    formfield_overrides = {
        models.DateTimeField: {"form_class": LocalTimeField, "widget": LocalTimeField.widget}
    }
    list_display = ["name", "start", "status"]
    list_filter = ["status"]
    search_fields = ["name"]
    actions = ["start_now"]

    def get_inlines(self, request: HttpRequest, obj: Tournament | None = None) -> list[Any]:
        return [EntrantInline] if obj else []

    def get_exclude(self, request: HttpRequest, obj: Tournament | None = None) -> list[str]:
        return ["starts_at", "time_zone"] if obj and obj.has_begun else []

    def get_readonly_fields(self, request: HttpRequest, obj: Tournament | None = None) -> list[str]:
        if obj and obj.has_begun:
            return ["status", "start", "slug", "game", "system"]
        return ["status"] if obj else []

    def get_prepopulated_fields(
        self, request: HttpRequest, obj: Tournament | None = None
    ) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return not (obj and obj.has_begun) and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        if not change:
            obj.save()
            return
        # Only the form's fields: Celery may have changed the status since this was read.
        obj.save(update_fields=form.fields)
        if obj.starts_at > timezone.now():
            called_off = Tournament.objects.filter(pk=obj.pk, status=Tournament.Status.CALLED_OFF)
            called_off.update(status=Tournament.Status.REGISTERING)
        if "rated" in form.changed_data:
            leaderboards.mark_stale(game=obj.game)

    @admin.display(ordering="starts_at")
    def start(self, tournament: Tournament) -> str:
        return (
            f"{tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone)):%d %b %Y, %H:%M %Z}"
        )

    @admin.action(description="Start now", permissions=["change"])
    def start_now(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        for tournament in tournaments:
            try:
                running.start_now(tournament_id=tournament.pk)
            except Refusal as refusal:
                self.message_user(request, f"{tournament}: {refusal.detail}", messages.ERROR)
            else:
                self.log_change(request, tournament, "Started it early.")
                self.message_user(request, f"{tournament} has started.")


@admin.register(Table)
class TableAdmin(admin.ModelAdmin[Table]):
    """Celery opens the tables and takes in their results. An organizer settles those that stall."""

    list_display = ["occasion", "players", "result"]
    list_filter = ["tournament"]
    ordering = ["-pk"]
    readonly_fields = ["occasion", "players", "result"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        tables = super().get_queryset(request).select_related("match")
        return tables.prefetch_related("sides__entrant__user")

    @admin.display(description="Round")
    def occasion(self, table: Table) -> str:
        return table.match.occasion

    def players(self, table: Table) -> str:
        return " v ".join(map(str, table.sides.all()))

    def result(self, table: Table) -> str:
        if table.ending:
            winners = ", ".join(str(side) for side in table.sides.all() if side.won)
            return f"{winners} won ({table.ending})"
        position = positions.load(decider_of(table.match).pk)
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
        running.award_table(side=form.cleaned_data["winner"])

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        return f"Sent {form.cleaned_data['winner']} through."
