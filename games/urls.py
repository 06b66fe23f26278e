from django.urls import include, path

from games import api, views

app_name = "games"

urlpatterns = [
    path("", include("games.replays.urls")),
    path("", include("games.profiles.urls")),
    path("", include("games.lessons.urls")),
    path("rules/", views.rules, name="rules"),
    path("play/", views.lobby, name="lobby"),
    path("play/lists/", views.lobby_lists, name="lobby-lists"),
    path("play/quick/", views.quick, name="quick"),
    path("play/bot/", views.play_bot, name="play-bot"),
    path("matches/<slug:match_id>/", views.table, name="table"),
    path("matches/<slug:match_id>/characters/", views.character_cards, name="character-cards"),
    path("matches/<slug:match_id>/join/", views.join, name="join"),
    path("matches/<slug:match_id>/rematch/", views.rematch, name="rematch"),
    path("matches/<slug:match_id>/decline/", views.decline, name="decline"),
    path("matches/<slug:match_id>/bots/", views.add_bots, name="add-bots"),
    path("matches/<slug:match_id>/leave/", views.leave, name="leave"),
    path("matches/<slug:match_id>/abort/", views.abort, name="abort"),
    path("matches/<slug:match_id>/come-back/", views.come_back, name="come-back"),
    path("api/v1/matches/", api.Matches.as_view(), name="api-matches"),
    path("api/v1/matches/quick/", api.Quick.as_view(), name="api-quick"),
    path("api/v1/matches/<slug:match_id>/", api.MatchView.as_view(), name="api-match"),
    path("api/v1/matches/<slug:match_id>/join/", api.Join.as_view(), name="api-join"),
    path("api/v1/matches/<slug:match_id>/rematch/", api.Rematch.as_view(), name="api-rematch"),
    path("api/v1/matches/<slug:match_id>/decline/", api.Decline.as_view(), name="api-decline"),
    path("api/v1/matches/<slug:match_id>/bots/", api.Bots.as_view(), name="api-bots"),
    path("api/v1/matches/<slug:match_id>/leave/", api.Leave.as_view(), name="api-leave"),
    path("api/v1/matches/<slug:match_id>/abort/", api.Abort.as_view(), name="api-abort"),
    path("api/v1/matches/<slug:match_id>/come-back/", api.ComeBack.as_view(), name="api-come-back"),
    path("api/v1/matches/<slug:match_id>/record/", api.Record.as_view(), name="api-record"),
]
