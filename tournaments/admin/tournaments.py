"""The admin pages that set up a tournament. An organizer sees only their own."""

from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from binder.admin.log import LoggedAdmin
from binder.models.log import Deed
from fmsf_site.core.admin import ReadOnlyMixin
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import signed_in_id
from tournaments.admin import fieldsets
from tournaments.admin.forms.tournament import TournamentForm, describe_tiebreaks
from tournaments.admin.presets import PRESETS, offered_presets
from tournaments.admin.prizes import PrizeInline
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services import advance, clones, permissions, recurrences, settings_changes
from tournaments.services.transaction import lock_tournament
from tournaments.systems.record import Points


class OrganizerScopedAdmin(LoggedAdmin[Tournament]):
    """Lets organizers manage their own tournaments, and staff with Django's permissions all."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        if permissions.is_organizer(request.user) and not super().has_view_permission(request):
            return permissions.tournaments_run_by(request.user)
        return super().get_queryset(request)

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Tournament | None:
        """Lock it for a POST, so that Celery cannot start it between validation and saving."""
        tournament = super().get_object(request, *args, **kwargs)
        is_writing = request.method == "POST" and connection.in_atomic_block
        return lock_tournament(tournament.pk) if tournament and is_writing else tournament

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) or _organizes(request)

    def has_view_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return super().has_view_permission(request, obj) or _organizes(request, obj)

    def has_change_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return super().has_change_permission(request, obj) or _organizes(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        if obj and obj.has_begun:
            return False
        return super().has_delete_permission(request, obj) or _organizes(request, obj)


def _organizes(request: HttpRequest, tournament: Tournament | None = None) -> bool:
    if not permissions.is_organizer(request.user):
        return False
    return tournament is None or tournament.organizers.filter(pk=request.user.pk).exists()


class EntrantInline(ReadOnlyMixin, admin.TabularInline[Entrant, Tournament]):
    """The entrants, for read-only staff. Organizers use the pages in `tournaments.roster`."""

    model = Entrant
    fields = readonly_fields = ("user", "name", "registered_at", "seed", "place")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entrant]:
        return super().get_queryset(request).select_related("user")


@admin.register(Tournament)
class TournamentAdmin(OrganizerScopedAdmin):
    form = TournamentForm
    list_display = ["name", "game", "start", "status"]
    list_filter = ["status", "game"]
    search_fields = ["name"]
    actions = ["start_now"]

    # The form

    def get_fieldsets(self, request: HttpRequest, obj: Tournament | None = None) -> Any:
        is_blank = obj is None and not {"preset", "copy"} & request.GET.keys()
        return list(fieldsets.fieldsets(self._editable_fields(request, obj), shows_format=is_blank))

    def get_readonly_fields(self, request: HttpRequest, obj: Tournament | None = None) -> list[str]:
        return fieldsets.readonly_fields(self._editable_fields(request, obj))

    def get_inlines(self, request: HttpRequest, obj: Tournament | None = None) -> list[Any]:
        if obj and not self.has_change_permission(request, obj):
            return [PrizeInline, EntrantInline]
        if request.method == "POST" and "prizes-TOTAL_FORMS" not in request.POST:
            return []  # Like any setting that is not sent, the prizes stay as they were.
        return [] if obj is None and "copy" in request.GET else [PrizeInline]

    def get_form(
        self, request: HttpRequest, obj: Tournament | None = None, change: bool = False, **kw: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **kw)
        if obj is None:
            form.draft = self._draft(request)
        return form

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        source = self._copy_source(request)
        organizers = {"run_by": list(source.organizers.all())} if source else {}
        return super().get_changeform_initial_data(request) | organizers

    def render_change_form(self, request: HttpRequest, context: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        context |= {"presets": offered_presets()}
        context |= {"preset": PRESETS.get(request.GET.get("preset", ""))}
        context |= {"source": kwargs["add"] and self._copy_source(request)}
        context |= {"show_save_and_add_another": False}
        return super().render_change_form(request, context, **kwargs)

    def _editable_fields(self, request: HttpRequest, obj: Tournament | None) -> set[str]:
        may_change = obj is None or self.has_change_permission(request, obj)
        return fieldsets.editable_fields(obj) if may_change else set()

    def _draft(self, request: HttpRequest) -> Tournament:
        if source := self._copy_source(request):
            return clones.unsaved_copy(source)
        preset = PRESETS.get(request.GET.get("preset", ""))
        return Tournament(name=preset.title, **preset.settings) if preset else Tournament()

    def _copy_source(self, request: HttpRequest) -> Tournament | None:
        if "copy" not in request.GET:
            return None
        source = self.get_object(request, request.GET["copy"])
        if source is None or not self.has_view_permission(request, source):
            raise Http404
        return source

    # Saving

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            self.message_user(request, f"Nothing was saved. {refusal.detail}", messages.ERROR)
            return redirect(request.get_full_path())

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        tournament, by = form.instance, signed_in_id(request)
        if not change and (source := self._copy_source(request)):
            clones.copy_organizers_and_prizes(source=source, to=tournament)
        if not change or "run_by" in form.changes:
            tournament.organizers.set(form.cleaned_data["run_by"])
        if permissions.is_organizer(request.user) and not permissions.may_run(
            request.user, tournament
        ):
            tournament.organizers.add(by)  # An organizer cannot remove themselves.
        if "repeat" in form.fields and {"repeat", "starts_at", "time_zone"} & form.changes.keys():
            recurrences.set_recurrence(tournament=tournament, every=form.cleaned_data["repeat"])
        if tournament.has_begun and "system" in request.POST:
            late = "It had started meanwhile, so its start and its format stay as they were."
            self.message_user(request, late, messages.WARNING)
        tournament.refresh_from_db(fields=["version"])
        settings_changes.apply_settings(tournament=tournament, changed=form.changes, by=by)
        if any(formset.has_changed() for formset in formsets):
            prizes = "; ".join(map(str, tournament.prizes.all())) or "none"
            self.record(request, Deed.Kind.CHANGED, f"{tournament}: the prizes are now {prizes}")

    def response_post_save_add(self, request: HttpRequest, obj: Tournament) -> Any:
        if permissions.may_run(request.user, obj):
            return redirect("tournaments:entrants", obj.slug)
        return super().response_post_save_add(request, obj)

    # The estimated length, which the form fetches after each edit

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.estimate))
        name = "tournaments_tournament_estimate"
        routes = ["estimate/", "<int:pk>/estimate/"]
        return [*(path(route, view, name=name) for route in routes), *super().get_urls()]

    def estimate(self, request: HttpRequest, pk: int | None = None) -> HttpResponse:
        obj = None if pk is None else get_object_or_404(self.get_queryset(request), pk=pk)
        if not (
            self.has_change_permission(request, obj) if obj else self.has_add_permission(request)
        ):
            raise PermissionDenied
        form = self.get_form(request, obj)(request.POST, instance=obj)
        return render(request, "admin/tournaments/tournament/_estimate.html", {"form": form})

    # List columns, read-only fields and actions

    @admin.display(ordering="starts_at")
    def start(self, tournament: Tournament) -> str:
        start = tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
        return f"{start:%d %b %Y, %H:%M %Z}"

    def scoring(self, tournament: Tournament) -> str:
        points = Points(**tournament.points)._asdict()
        return ", ".join(f"{value} for a {result}" for result, value in points.items())

    @admin.display(description="Tie-breaks")
    def tie_breaks(self, tournament: Tournament) -> str:
        return describe_tiebreaks(tournament.tiebreaks) or "The usual ones"

    @admin.action(description="Start now", permissions=["change"])
    def start_now(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        for tournament in tournaments.filter(pk__in=permissions.tournaments_run_by(request.user)):
            try:
                advance.start_now(tournament_id=tournament.pk, by=signed_in_id(request))
            except Refusal as refusal:
                self.message_user(request, f"{tournament}: {refusal.detail}", messages.ERROR)
            else:
                self.log_change(request, tournament, "Started it early.")
                self.message_user(request, f"{tournament} has started.")
