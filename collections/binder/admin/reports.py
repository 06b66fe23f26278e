"""What has happened: redemptions with their charts, trades, and the log."""

import re
from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html

from binder.models.batches import Redemption
from binder.models.catalogue import Character
from binder.models.log import Deed
from binder.models.trades import Trade
from binder.presenters import redemption_counts
from fmsf_site.core.admin import LatestFilter, ReadOnly

_RAW_DATA = re.compile(r"^(?:Ability|Rules): .*\{['}].*", re.MULTILINE)


class GivenCardFilter(admin.RelatedFieldListFilter):
    """Django's RelatedOnlyFieldListFilter reads every redemption to find these."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        given = Redemption.cards.through.objects.filter(character=OuterRef("pk"))
        return list(Character.objects.filter(Exists(given)).values_list("pk", "name"))


@admin.register(Redemption)
class RedemptionAdmin(ReadOnly, admin.ModelAdmin[Redemption]):
    list_display = ["redeemed_at", "user", "gave", "its_code", "event"]
    list_display_links = None
    list_filter = [("code__batch__event", LatestFilter), ("cards", GivenCardFilter), "redeemed_at"]
    show_full_result_count = False
    list_per_page = 50
    search_fields = ["user__username"]
    fields = ["redeemed_at", "user", "gave", "its_code", "event"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Redemption]:
        redemptions = super().get_queryset(request).select_related("user", "code__batch__event")
        return redemptions.prefetch_related("cards")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        response: Any = super().changelist_view(request, {"title": "Redemptions"})
        if listing := getattr(response, "context_data", {}).get("cl"):
            shown = Redemption.objects.all()
            if listing.queryset.query.has_filters():
                shown = shown.filter(pk__in=listing.queryset.order_by().values("pk"))
            charts = {
                "By event": redemption_counts.by_event(shown),
                "By card": redemption_counts.by_card(shown),
                "By day": redemption_counts.by_day(shown),
            }
            response.context_data["charts"] = [
                (title, bars, max(bar.number for bar in bars))
                for title, bars in charts.items()
                if bars
            ]
        return response

    def gave(self, redemption: Redemption) -> str:
        return ", ".join(map(str, redemption.cards.all()))

    @admin.display(description="Code")
    def its_code(self, redemption: Redemption) -> str:
        page = reverse("admin:binder_code_change", args=[redemption.code_id])
        return format_html('<a href="{}">{}</a>', page, redemption.code)

    def event(self, redemption: Redemption) -> str:
        return redemption.code.batch.event.name


@admin.register(Trade)
class TradeAdmin(ReadOnly, admin.ModelAdmin[Trade]):
    list_display = fields = ("offered_at", "proposer", "offers", "recipient", "asks", "status")
    search_fields = ["proposer__username", "recipient__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Trade]:
        return Trade.objects.with_cards()

    def offers(self, trade: Trade) -> str:
        return ", ".join(map(str, trade.offered))

    def asks(self, trade: Trade) -> str:
        return ", ".join(map(str, trade.asked))


@admin.register(Deed)
class DeedAdmin(ReadOnly, admin.ModelAdmin[Deed]):
    list_display = fields = ("entry",)
    list_display_links = None
    list_filter = ["kind", "at"]
    search_fields = ["who", "what"]
    show_full_result_count = False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": "The log"})

    def entry(self, deed: Deed) -> str:
        """One column, so that it reads on a phone."""
        when = date_format(timezone.localtime(deed.at), "M j, Y, P T")
        what = linebreaksbr(_in_words(deed.what), autoescape=True)
        return format_html("<small>{}</small><br><b>{}</b> {} {}", when, deed.who, deed.kind, what)


def _in_words(what: str) -> str:
    """Older entries hold a card's rules as a Python dictionary, and the log is never rewritten."""

    def plain(line: re.Match[str]) -> str:
        text = line[0].replace("{}", "nothing").replace("': True", "").replace("':", "")
        return re.sub(r"[{}']", "", text).replace("[", "(").replace("]", ")").replace("_", " ")

    return _RAW_DATA.sub(plain, what)
