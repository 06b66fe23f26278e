from django.urls import include, path

from games.lobby.api import QuickMatchView, TableListView
from games.lobby.views import lobby, lobby_lists, play_bot, quick, rules
from games.matches.api import (
    AbortView,
    AddBotsView,
    ComeBackView,
    DeclineRematchView,
    JoinView,
    LeaveView,
    MatchView,
    RecordView,
    RematchView,
)
from games.matches.views import (
    abort,
    add_bots,
    character_cards,
    come_back,
    decline,
    join,
    leave,
    rematch,
    table,
)

app_name = "games"

urlpatterns = [
    path("", include("games.replays.urls")),
    path("", include("games.profiles.urls")),
    path("", include("games.lessons.urls")),
    path("rules/", rules, name="rules"),
    path("play/", lobby, name="lobby"),
    path("play/lists/", lobby_lists, name="lobby-lists"),
    path("play/quick/", quick, name="quick"),
    path("play/bot/", play_bot, name="play-bot"),
    path("matches/<slug:match_id>/", table, name="table"),
    path("matches/<slug:match_id>/characters/", character_cards, name="character-cards"),
    path("matches/<slug:match_id>/join/", join, name="join"),
    path("matches/<slug:match_id>/rematch/", rematch, name="rematch"),
    path("matches/<slug:match_id>/decline/", decline, name="decline"),
    path("matches/<slug:match_id>/bots/", add_bots, name="add-bots"),
    path("matches/<slug:match_id>/leave/", leave, name="leave"),
    path("matches/<slug:match_id>/abort/", abort, name="abort"),
    path("matches/<slug:match_id>/come-back/", come_back, name="come-back"),
    path("api/v1/matches/", TableListView.as_view(), name="api-matches"),
    path("api/v1/matches/quick/", QuickMatchView.as_view(), name="api-quick"),
    path("api/v1/matches/<slug:match_id>/", MatchView.as_view(), name="api-match"),
    path("api/v1/matches/<slug:match_id>/join/", JoinView.as_view(), name="api-join"),
    path("api/v1/matches/<slug:match_id>/rematch/", RematchView.as_view(), name="api-rematch"),
    path(
        "api/v1/matches/<slug:match_id>/decline/", DeclineRematchView.as_view(), name="api-decline"
    ),
    path("api/v1/matches/<slug:match_id>/bots/", AddBotsView.as_view(), name="api-bots"),
    path("api/v1/matches/<slug:match_id>/leave/", LeaveView.as_view(), name="api-leave"),
    path("api/v1/matches/<slug:match_id>/abort/", AbortView.as_view(), name="api-abort"),
    path("api/v1/matches/<slug:match_id>/come-back/", ComeBackView.as_view(), name="api-come-back"),
    path("api/v1/matches/<slug:match_id>/record/", RecordView.as_view(), name="api-record"),
]
