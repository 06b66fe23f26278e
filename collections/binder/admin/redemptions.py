"""The admin's list of redemptions, with its charts."""

from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from binder.admin.event_filter import EventFilter
from binder.models.cards import Character
from binder.models.redemptions import Redemption
from binder.presenters import redemption_charts
from fmsf_site.core.admin import ReadOnlyMixin

MAX_INLINE_REDEMPTIONS = 20


class GivenCardFilter(admin.RelatedFieldListFilter):
    """Lists the cards that were given. RelatedOnlyFieldListFilter would read every redemption."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        given = Redemption.cards.through.objects.filter(character=OuterRef("pk"))
        return list(Character.objects.filter(Exists(given)).values_list("pk", "name"))


@admin.register(Redemption)
class RedemptionAdmin(ReadOnlyMixin, admin.ModelAdmin[Redemption]):
    list_display = fields = ("redeemed_at", "user", "gave", "code_link", "event")
    list_display_links = None
    list_filter = [
        ("code__batch__event", EventFilter),
        ("cards", GivenCardFilter),
        "redeemed_at",
    ]
    show_full_result_count = False
    list_per_page = 50
    search_fields = ["user__username"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Redemption]:
        redemptions = super().get_queryset(request).select_related("user", "code__batch__event")
        return redemptions.prefetch_related("cards")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        response: Any = super().changelist_view(request, {"title": "Redemptions"})
        if changelist := getattr(response, "context_data", {}).get("cl"):
            shown = Redemption.objects.all()
            if changelist.queryset.query.has_filters():
                shown = shown.filter(pk__in=changelist.queryset.order_by().values("pk"))
            response.context_data["charts"] = redemption_charts.charts(shown)
        return response

    def gave(self, redemption: Redemption) -> str:
        return ", ".join(map(str, redemption.cards.all()))

    @admin.display(description="Code")
    def code_link(self, redemption: Redemption) -> str:
        page = reverse("admin:binder_code_change", args=[redemption.code_id])
        return format_html('<a href="{}">{}</a>', page, redemption.code)

    def event(self, redemption: Redemption) -> str:
        return redemption.code.batch.event.name


class RedemptionInline(ReadOnlyMixin, admin.TabularInline[Redemption, Any]):
    """A fan's latest redemptions, on their user page."""

    model = Redemption
    verbose_name_plural = "latest redemptions"
    fields = ["code", "redeemed_at", "gave"]
    readonly_fields = ["gave"]

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        theirs = Redemption.objects.filter(user=obj.pk) if obj else Redemption.objects.none()
        self._latest = theirs.order_by("-pk").values("pk")[:MAX_INLINE_REDEMPTIONS]
        return super().get_formset(request, obj, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Redemption]:
        latest = super().get_queryset(request).filter(pk__in=self._latest).order_by("-pk")
        return latest.select_related("code", "user").prefetch_related("cards")

    @admin.display(description="Cards")
    def gave(self, redemption: Redemption) -> str:
        return ", ".join(map(str, redemption.cards.all()))
