from django.urls import include, path

app_name = "games"

urlpatterns = [
    path("", include("games.replays.urls")),
    path("", include("games.profiles.urls")),
    path("", include("games.lessons.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.matches.urls")),
]
