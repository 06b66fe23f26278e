from django.urls import include, path

from tournaments.control import api, player_views, proposal_views, views

_TABLE = "tables/<int:table_id>/"
_ENTRANT = "players/<int:entrant_id>/"
_CORRECTION = "corrections/<int:correction_id>/"

_organizers_pages = [
    path("", views.control, name="control"),
    path("results/", views.result_list, name="control-results"),
    path("players/", views.player_list, name="control-players"),
    path("history/", views.history, name="control-history"),
    path("pair-again/", proposal_views.pair_again, name="pair-again"),
    path(_TABLE, views.enter_result, name="control-table"),
    path(f"{_TABLE}move/", views.move_table, name="move-table"),
    path(f"{_TABLE}correct/", proposal_views.correct, name="correct"),
    path(f"{_CORRECTION}undo/", proposal_views.undo, name="undo"),
    path(_ENTRANT, views.player_detail, name="control-player"),
    path(f"{_ENTRANT}drop/", proposal_views.drop, name="drop"),
    path(f"{_ENTRANT}disqualify/", proposal_views.disqualify, name="disqualify"),
    path(f"{_ENTRANT}bring-back/", proposal_views.bring_back, name="bring-back"),
    path(f"{_ENTRANT}swap/", proposal_views.swap, name="swap"),
]

_players_pages = [
    path(f"{_TABLE}report/", player_views.report, name="report"),
    path(f"{_TABLE}answer/", player_views.answer_report, name="answer-report"),
    path("leave/", player_views.leave, name="leave"),
]

_api = [
    path(f"{_TABLE}report/", api.ReportView.as_view()),
    path(f"{_TABLE}confirm/", api.ConfirmView.as_view()),
    path(f"{_TABLE}dispute/", api.DisputeView.as_view()),
    path("leave/", api.LeaveView.as_view()),
    path("control/", api.OverviewView.as_view()),
    path("start/", api.StartView.as_view()),
    path("go-ahead/", api.GoAheadView.as_view()),
    path("pause/", api.PauseView.as_view()),
    path(f"{_TABLE}result/", api.ResultView.as_view()),
    path(f"{_TABLE}move/", api.MoveTableView.as_view()),
    path(f"{_TABLE}correct/", api.CorrectView.as_view()),
    path(f"{_CORRECTION}undo/", api.UndoView.as_view()),
    path(f"{_ENTRANT}drop/", api.DropView.as_view()),
    path(f"{_ENTRANT}disqualify/", api.DisqualifyView.as_view()),
    path(f"{_ENTRANT}bring-back/", api.BringBackView.as_view()),
    path(f"{_ENTRANT}swap/", api.SwapView.as_view()),
    path("pair-again/", api.PairAgainView.as_view()),
]

urlpatterns = [
    path("admin/control/<slug:slug>/", include(_organizers_pages)),
    path("tournaments/<slug:slug>/", include(_players_pages)),
    path("api/v1/tournaments/<slug:slug>/", include(_api)),
]
