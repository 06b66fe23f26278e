from django.urls import path

from games.profiles import api, views

urlpatterns = [
    path("players/<int:user_id>/", views.profile, name="profile"),
    path("api/v1/players/<int:user_id>/", api.ProfileView.as_view(), name="api-profile"),
    path(
        "api/v1/players/<int:user_id>/matches/", api.MatchHistoryView.as_view(), name="api-history"
    ),
    path(
        "api/v1/players/<int:user_id>/opponents/",
        api.OpponentListView.as_view(),
        name="api-opponents",
    ),
]
