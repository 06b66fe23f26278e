from django.urls import path

from games.matches import api, views

urlpatterns = [
    path("matches/<slug:match_id>/", views.table, name="table"),
    path("matches/<slug:match_id>/characters/", views.character_cards, name="character-cards"),
    path("matches/<slug:match_id>/join/", views.join, name="join"),
    path("matches/<slug:match_id>/rematch/", views.rematch, name="rematch"),
    path("matches/<slug:match_id>/decline/", views.decline, name="decline"),
    path("matches/<slug:match_id>/bots/", views.add_bots, name="add-bots"),
    path("matches/<slug:match_id>/leave/", views.leave, name="leave"),
    path("matches/<slug:match_id>/abort/", views.abort, name="abort"),
    path("matches/<slug:match_id>/come-back/", views.come_back, name="come-back"),
    path("api/v1/matches/<slug:match_id>/", api.MatchView.as_view(), name="api-match"),
    path("api/v1/matches/<slug:match_id>/join/", api.JoinView.as_view(), name="api-join"),
    path("api/v1/matches/<slug:match_id>/rematch/", api.RematchView.as_view(), name="api-rematch"),
    path(
        "api/v1/matches/<slug:match_id>/decline/",
        api.DeclineRematchView.as_view(),
        name="api-decline",
    ),
    path("api/v1/matches/<slug:match_id>/bots/", api.AddBotsView.as_view(), name="api-bots"),
    path("api/v1/matches/<slug:match_id>/leave/", api.LeaveView.as_view(), name="api-leave"),
    path("api/v1/matches/<slug:match_id>/abort/", api.AbortView.as_view(), name="api-abort"),
    path(
        "api/v1/matches/<slug:match_id>/come-back/",
        api.ComeBackView.as_view(),
        name="api-come-back",
    ),
    path("api/v1/matches/<slug:match_id>/record/", api.RecordView.as_view(), name="api-record"),
]
