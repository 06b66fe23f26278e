from django.urls import path

from tournaments.public import api, downloads, table_notice, views

urlpatterns = [
    path("tournaments/", views.tournament_list, name="list"),
    path("tournaments/<slug:slug>/", views.tournament_page, name="tournament"),
    path("my-table/notice/", table_notice.notice, name="notice"),
    path("tournaments/<slug:slug>/screen/", views.screen, name="screen"),
    path("tournaments/<slug:slug>/print/<slug:what>/", downloads.sheets, name="print"),
    path("tournaments/<slug:slug>/export/<slug:form>/", downloads.export, name="export"),
    path("api/v1/my-tables/", api.MyTablesView.as_view()),
    path("api/v1/tournaments/", api.TournamentListView.as_view()),
    path("api/v1/tournaments/<slug:slug>/", api.TournamentView.as_view()),
    path("api/v1/tournaments/<slug:slug>/entrants/", api.EntrantListView.as_view()),
    path("api/v1/tournaments/<slug:slug>/tables/", api.TableListView.as_view()),
    path("api/v1/tournaments/<slug:slug>/standings/", api.StandingListView.as_view()),
    path("api/v1/tournaments/<slug:slug>/record/", api.RecordView.as_view()),
]
