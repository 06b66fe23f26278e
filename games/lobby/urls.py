from django.urls import path

from games.lobby import api, views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("play/", views.lobby, name="lobby"),
    path("play/lists/", views.lobby_lists, name="lobby-lists"),
    path("play/quick/", views.quick, name="quick"),
    path("play/bot/", views.play_bot, name="play-bot"),
    path("api/v1/matches/", api.TableListView.as_view(), name="api-matches"),
    path("api/v1/matches/quick/", api.QuickMatchView.as_view(), name="api-quick"),
]
