from django.urls import path

from games import api, views

app_name = "games"

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("play/", views.lobby, name="lobby"),
    path("play/bot/", views.play_bot, name="play-bot"),
    path("matches/<slug:match_id>/", views.table, name="table"),
    path("matches/<slug:match_id>/join/", views.join, name="join"),
    path("matches/<slug:match_id>/bots/", views.add_bots, name="add-bots"),
    path("matches/<slug:match_id>/leave/", views.leave, name="leave"),
    path("api/v1/matches/", api.Matches.as_view(), name="api-matches"),
    path("api/v1/matches/<slug:match_id>/", api.MatchView.as_view(), name="api-match"),
    path("api/v1/matches/<slug:match_id>/join/", api.Join.as_view(), name="api-join"),
    path("api/v1/matches/<slug:match_id>/bots/", api.Bots.as_view(), name="api-bots"),
    path("api/v1/matches/<slug:match_id>/leave/", api.Leave.as_view(), name="api-leave"),
    path("api/v1/matches/<slug:match_id>/record/", api.Record.as_view(), name="api-record"),
]
