from django.urls import path

from games.replays import api, views

urlpatterns = [
    path("matches/<slug:match_id>/replay/", views.replay, name="replay"),
    path("api/v1/matches/<slug:match_id>/replay/", api.ReplayView.as_view(), name="api-replay"),
]
