from django.urls import include, path

from tournaments.leaderboards import api, views

_api = [
    path("leaderboards/collectors/", api.Collectors.as_view()),
    path("leaderboards/collectors/me/", api.Joining.as_view()),
    path("leaderboards/<slug:game>/", api.Ratings.as_view()),
    path("seasons/", api.Seasons.as_view()),
    path("players/<int:player_id>/ratings/", api.Histories.as_view()),
    path("tournaments/<slug:slug>/leaderboard/", api.EventRatings.as_view()),
    path("tournaments/<slug:slug>/prizes/", api.Prizes.as_view()),
]

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("leaderboard/collectors/", views.collectors, name="collectors"),
    path("leaderboard/collectors/join/", views.join_collectors, name="join-collectors"),
    path("tournaments/<slug:slug>/leaderboard/", views.event_board, name="event-board"),
    path("api/v1/", include(_api)),
]
