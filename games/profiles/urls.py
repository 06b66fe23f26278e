from django.urls import path

from games.profiles import api, views

urlpatterns = [
    path("players/<int:user_id>/", views.profile, name="profile"),
    path("api/v1/players/<int:user_id>/", api.Profile.as_view(), name="api-profile"),
    path("api/v1/players/<int:user_id>/matches/", api.Matches.as_view(), name="api-history"),
    path("api/v1/players/<int:user_id>/opponents/", api.Opponents.as_view(), name="api-opponents"),
]
