from django.urls import include, path

app_name = "tournaments"

urlpatterns = [
    path("", include("tournaments.leaderboards.urls")),
    path("", include("tournaments.public.urls")),
    path("", include("tournaments.control.urls")),
    path("", include("tournaments.registration.urls")),
    path("", include("tournaments.roster.urls")),
]
