from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from binder.models.trades import Trade
from fmsf_site.core.admin import ReadOnlyMixin


@admin.register(Trade)
class TradeAdmin(ReadOnlyMixin, admin.ModelAdmin[Trade]):
    list_display = fields = ("offered_at", "proposer", "offers", "recipient", "asks", "status")
    search_fields = ["proposer__username", "recipient__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Trade]:
        return Trade.objects.with_cards()

    def offers(self, trade: Trade) -> str:
        return ", ".join(map(str, trade.offered))

    def asks(self, trade: Trade) -> str:
        return ", ".join(map(str, trade.asked))
