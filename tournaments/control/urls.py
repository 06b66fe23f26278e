from django.urls import include, path

from tournaments.control import api, player_views, proposal_views, serializers, table_views, views
from tournaments.services import (
    advance,
    corrections,
    entrant_status,
    reports,
    results,
    seat_changes,
)

_TABLE = "tables/<int:table_id>/"
_ENTRANT = "players/<int:entrant_id>/"
_CORRECTION = "corrections/<int:correction_id>/"

_organizers_pages = [
    path("", views.control, name="control"),
    path("results/", views.results, name="control-results"),
    path("players/", views.players, name="control-players"),
    path("history/", views.history, name="control-history"),
    path("pair-again/", proposal_views.pair_again, name="pair-again"),
    path(_TABLE, table_views.result, name="control-table"),
    path(f"{_TABLE}move/", table_views.move, name="move-table"),
    path(f"{_TABLE}correct/", proposal_views.correct, name="correct"),
    path(f"{_CORRECTION}undo/", proposal_views.undo, name="undo"),
    path(_ENTRANT, views.player, name="control-player"),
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

_deed, _order, _proposal = api.Deed.as_view, api.OrganizersDeed.as_view, api.Proposing.as_view

_api = [
    path(f"{_TABLE}report/", api.Report.as_view(service=reports.report, body=serializers.Played)),
    path(f"{_TABLE}confirm/", _deed(service=reports.confirm, body=serializers.Confirmation)),
    path(f"{_TABLE}dispute/", _deed(service=reports.dispute)),
    path("leave/", _deed(service=entrant_status.leave)),
    path("control/", api.Control.as_view()),
    path("start/", _order(service=advance.start_now)),
    path("go-ahead/", _order(service=advance.go_ahead, body=serializers.Step)),
    path("pause/", _order(service=advance.set_paused, body=serializers.Pause)),
    path(f"{_TABLE}result/", _order(service=results.enter, body=serializers.Result)),
    path(f"{_TABLE}move/", _order(service=seat_changes.move_table, body=serializers.Move)),
    path(
        f"{_TABLE}correct/",
        _proposal(proposal=corrections.CorrectResult, body=serializers.Correction),
    ),
    path(
        f"{_CORRECTION}undo/", _proposal(proposal=corrections.UndoCorrection, body=serializers.Undo)
    ),
    path(f"{_ENTRANT}drop/", _proposal(proposal=entrant_status.Drop)),
    path(f"{_ENTRANT}disqualify/", _proposal(proposal=entrant_status.Disqualify)),
    path(f"{_ENTRANT}bring-back/", _proposal(proposal=entrant_status.BringBack)),
    path(f"{_ENTRANT}swap/", _proposal(proposal=seat_changes.Swap, body=serializers.Swap)),
    path("pair-again/", _proposal(proposal=seat_changes.PairAgain)),
]

urlpatterns = [
    path("admin/control/<slug:slug>/", include(_organizers_pages)),
    path("tournaments/<slug:slug>/", include(_players_pages)),
    path("api/v1/tournaments/<slug:slug>/", include(_api)),
]
