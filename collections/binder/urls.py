from django.urls import include, path, re_path

from binder.api import cards as cards_api
from binder.api import collecting as collecting_api
from binder.api import redeeming as redeeming_api
from binder.api import trading as trading_api
from binder.services.trading import ANSWERS
from binder.views import (
    booth,
    calendar,
    installing,
    leafing,
    print_address,
    redeeming,
    trading,
    transferring,
)

app_name = "binder"

api = [
    path("redemptions/", redeeming_api.Redemptions.as_view(), name="api-redemptions"),
    path("redemptions/several/", redeeming_api.SeveralRedemptions.as_view()),
    path("cards/", cards_api.Cards.as_view()),
    path("events/", cards_api.Events.as_view()),
    path("binder/", cards_api.Binder.as_view(), name="api-binder"),
    path("binder/sets/", cards_api.Sets.as_view()),
    path("binder/copies/", cards_api.Copies.as_view()),
    path("binder/shared/<slug:key>/", cards_api.SharedBinder.as_view()),
    path("binder/paper/<slug:slug>/", collecting_api.Paper.as_view()),
    path("binder/choices/", collecting_api.Choices.as_view()),
    path("binder/export/", collecting_api.Export.as_view()),
    path("binder/import/", collecting_api.Import.as_view()),
    path("wishlist/", collecting_api.Wishlist.as_view()),
    path("wishlist/<slug:slug>/", collecting_api.Wish.as_view()),
    path("trades/", trading_api.Trades.as_view()),
    path("trades/matches/", trading_api.Matches.as_view()),
    path("trades/<int:pk>/", trading_api.OneTrade.as_view()),
    *[
        path(f"trades/<int:pk>/{answer}/", trading_api.Answer.as_view(), {"answer": answer})
        for answer in ANSWERS
    ],
]

urlpatterns = [
    path("redeem/", redeeming.redeem_code, name="redeem"),
    path("redeem/waiting/", redeeming.waiting_code, name="waiting"),
    path("redeem/waiting/<slug:ticket>/", redeeming.waiting_code, name="waiting"),
    # Printed on paper, so it stays for good. Phones may type it with a capital or a slash.
    path("r/<str:code>", redeeming.redeem_code, name="code-link"),
    re_path(r"^[rR]/(?P<code>[^/]*)/?$", redeeming.redeem_code),
    path("binder/", leafing.binder, name="binder"),
    path("binder/new/<int:pk>/", redeeming.reveal, name="reveal"),
    path("binder/sharing/", transferring.sharing, name="sharing"),
    path("binder/shared/<slug:key>/", leafing.shared, name="shared"),
    path("binder/export.csv", transferring.export, name="export"),
    path("binder/import/", transferring.import_cards, name="import"),
    path("cards/<slug:slug>/", leafing.card, name="card"),
    path("cards/<slug:slug>/wish/", leafing.wish, name="wish"),
    path("cards/<slug:slug>/paper/", leafing.paper, name="paper"),
    path("pictures/<slug:digest>.webp", leafing.picture, name="picture"),
    path("trades/", trading.trades, name="trades"),
    path("trades/new/", trading.new_trade, name="new-trade"),
    path("trades/<int:pk>/", trading.trade, name="trade"),
    path("events/", calendar.calendar, name="calendar"),
    path("events.ics", calendar.feed, name="feed"),
    path("booth/<slug:key>/", booth.booth, name="booth"),
    path("booth/<slug:key>/codes.json", booth.booth_codes, name="booth-codes"),
    path("admin/printing/address/", print_address.print_address, name="print-address"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
    path("offline/", installing.offline, name="offline"),
    path("api/v1/", include(api)),
]
