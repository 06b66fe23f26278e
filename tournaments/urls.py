from django.urls import include, path

from tournaments.public import views

app_name = "tournaments"

urlpatterns = [
    path("", include("tournaments.leaderboards.urls")),
    path("", include("tournaments.public.urls")),
    path("", include("tournaments.control.urls")),
    path("", include("tournaments.registration.urls")),
    path("", include("tournaments.roster.urls")),
    path("tournaments/", views.tournament_list, name="list"),
    path("tournaments/<slug:slug>/", views.tournament_page, name="tournament"),
    path("tournaments/<slug:slug>/register/", views.register, name="register"),
    path("tournaments/<slug:slug>/withdraw/", views.withdraw, name="withdraw"),
]
