from django.urls import path

from tournaments.public import api, downloads, notice, screen

urlpatterns = [
    path("my-table/notice/", notice.notice, name="notice"),
    path("tournaments/<slug:slug>/screen/", screen.screen, name="screen"),
    path("tournaments/<slug:slug>/print/<slug:what>/", downloads.sheets, name="print"),
    path("tournaments/<slug:slug>/export/<slug:form>/", downloads.export, name="export"),
    path("api/v1/my-tables/", api.MyTables.as_view()),
    path("api/v1/tournaments/", api.Tournaments.as_view()),
    path("api/v1/tournaments/<slug:slug>/", api.OneTournament.as_view()),
    path("api/v1/tournaments/<slug:slug>/entrants/", api.Entrants.as_view()),
    path("api/v1/tournaments/<slug:slug>/tables/", api.Tables.as_view()),
    path("api/v1/tournaments/<slug:slug>/standings/", api.Standings.as_view()),
    path("api/v1/tournaments/<slug:slug>/record/", api.TournamentRecord.as_view()),
]
