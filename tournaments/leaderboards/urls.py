from django.urls import include, path

from tournaments.leaderboards import api, views

_api = [
    path("leaderboards/collectors/", api.CollectorBoardView.as_view()),
    path("leaderboards/collectors/me/", api.CollectorBoardMembershipView.as_view()),
    path("leaderboards/<slug:game>/", api.RatingBoardView.as_view()),
    path("seasons/", api.SeasonListView.as_view()),
    path("players/<int:player_id>/ratings/", api.RatingHistoryView.as_view()),
    path("tournaments/<slug:slug>/leaderboard/", api.EventBoardView.as_view()),
    path("tournaments/<slug:slug>/prizes/", api.PrizeListView.as_view()),
]

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("leaderboard/collectors/", views.collectors, name="collectors"),
    path("leaderboard/collectors/join/", views.join_collectors, name="join-collectors"),
    path("tournaments/<slug:slug>/leaderboard/", views.event_board, name="event-board"),
    path("api/v1/", include(_api)),
]
