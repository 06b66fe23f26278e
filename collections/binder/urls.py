from django.urls import include, path, re_path

from binder.api import cards as cards_api
from binder.api import collections as collections_api
from binder.api import redemptions as redemptions_api
from binder.api import trades as trades_api
from binder.views import (
    booth,
    cards,
    collections,
    events,
    identity,
    offline,
    performers,
    pictures,
    printouts,
    redemptions,
    reveal,
    trades,
)

app_name = "binder"

api = [
    path("redemptions/", redemptions_api.RedeemView.as_view(), name="api-redemptions"),
    path("redemptions/several/", redemptions_api.RedeemSeveralView.as_view()),
    path("cards/", cards_api.CardListView.as_view()),
    path("events/", cards_api.EventListView.as_view()),
    path("binder/", cards_api.BinderView.as_view(), name="api-binder"),
    path("binder/sets/", cards_api.SetListView.as_view()),
    path("binder/copies/", cards_api.CopyListView.as_view()),
    path("binder/shared/<slug:key>/", cards_api.SharedBinderView.as_view()),
    path("binder/paper/<slug:slug>/", collections_api.PaperCopiesView.as_view()),
    path("binder/choices/", collections_api.ChoicesView.as_view()),
    path("binder/export/", collections_api.ExportView.as_view()),
    path("binder/import/", collections_api.ImportView.as_view()),
    path("wishlist/", collections_api.WishlistView.as_view()),
    path("wishlist/<slug:slug>/", collections_api.WishView.as_view()),
    path("trades/", trades_api.TradeListView.as_view()),
    path("trades/matches/", trades_api.TradeMatchListView.as_view()),
    path("trades/<int:pk>/", trades_api.TradeView.as_view()),
    path("trades/<int:pk>/accept/", trades_api.AcceptTradeView.as_view()),
    path("trades/<int:pk>/decline/", trades_api.DeclineTradeView.as_view()),
    path("trades/<int:pk>/withdraw/", trades_api.WithdrawTradeView.as_view()),
]

urlpatterns = [
    path("redeem/", redemptions.redeem_code, name="redeem"),
    path("redeem/waiting/", redemptions.waiting_code, name="waiting"),
    path("redeem/waiting/<slug:ticket>/", redemptions.waiting_code, name="waiting"),
    # This route is printed on paper, so it can never change. Phones may add a capital or a slash.
    path("r/<str:code>", redemptions.redeem_code, name="code-link"),
    re_path(r"^[rR]/(?P<code>[^/]*)/?$", redemptions.redeem_code),
    path("binder/", collections.binder, name="binder"),
    path("binder/new/<int:pk>/", reveal.reveal, name="reveal"),
    path("binder/sharing/", collections.sharing, name="sharing"),
    path("binder/shared/<slug:key>/", collections.shared, name="shared"),
    path("binder/export.csv", collections.export, name="export"),
    path("binder/import/", collections.import_cards, name="import"),
    path("cards/", cards.gallery, name="gallery"),
    path("cards/<slug:slug>/", cards.card, name="card"),
    path("cards/<slug:slug>/wish/", cards.wish, name="wish"),
    path("cards/<slug:slug>/paper/", cards.paper, name="paper"),
    path("performers/<slug:slug>/", performers.performer, name="performer"),
    path("pictures/<slug:digest>.webp", pictures.picture, name="picture"),
    path("pictures/small/<slug:digest>.webp", pictures.small_picture, name="small-picture"),
    path("pictures/<slug:digest>.jpg", pictures.jpeg_picture, name="jpeg-picture"),
    path("trades/", trades.trades, name="trades"),
    path("trades/new/", trades.new_trade, name="new-trade"),
    path("trades/<int:pk>/", trades.trade, name="trade"),
    path("events/", events.calendar, name="calendar"),
    path("events.ics", events.feed, name="feed"),
    path("events/<slug:slug>.ics", events.event_file, name="event-file"),
    path("booth/<slug:key>/", booth.booth, name="booth"),
    path("booth/<slug:key>/codes.json", booth.booth_codes, name="booth-codes"),
    path("admin/printing/address/", printouts.print_address, name="print-address"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    re_path(r"^theme/(?P<colour>[0-9a-f]{6})-(?P<version>\w+)\.css$", identity.theme, name="theme"),
    path("logo/<slug:key>/<str:name>", identity.logo, name="logo"),
    path("offline/", offline.offline, name="offline"),
    path("api/v1/", include(api)),
]
