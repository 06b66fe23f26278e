from django.urls import include, path

from tournaments.control import api, players, proposals, serializers, tables, views
from tournaments.services import (
    advance,
    corrections,
    entrant_status,
    pauses,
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
    path("pair-again/", proposals.pair_again, name="pair-again"),
    path(_TABLE, tables.result, name="control-table"),
    path(f"{_TABLE}move/", tables.move, name="move-table"),
    path(f"{_TABLE}correct/", proposals.correct, name="correct"),
    path(f"{_CORRECTION}undo/", proposals.undo, name="undo"),
    path(_ENTRANT, views.player, name="control-player"),
    path(f"{_ENTRANT}drop/", proposals.drop, name="drop"),
    path(f"{_ENTRANT}disqualify/", proposals.disqualify, name="disqualify"),
    path(f"{_ENTRANT}bring-back/", proposals.bring_back, name="bring-back"),
    path(f"{_ENTRANT}swap/", proposals.swap, name="swap"),
]

_players_pages = [
    path(f"{_TABLE}report/", players.report, name="report"),
    path(f"{_TABLE}answer/", players.answer_report, name="answer-report"),
    path("leave/", players.leave, name="leave"),
]

_deed, _order, _proposal = api.Deed.as_view, api.OrganizersDeed.as_view, api.Proposing.as_view

_api = [
    path(f"{_TABLE}report/", api.Report.as_view(service=reports.report, body=serializers.Played)),
    path(f"{_TABLE}confirm/", _deed(service=reports.confirm, body=serializers.Confirmation)),
    path(f"{_TABLE}dispute/", _deed(service=reports.dispute)),
    path("leave/", _deed(service=entrant_status.leave)),
    path("control/", api.Control.as_view()),
    path("start/", _order(service=advance.start_now)),
    path("go-ahead/", _order(service=pauses.go_ahead, body=serializers.Step)),
    path("pause/", _order(service=pauses.set_paused, body=serializers.Pause)),
    path(f"{_TABLE}result/", _order(service=results.enter, body=serializers.Result)),
    path(f"{_TABLE}move/", _order(service=seat_changes.move_table, body=serializers.Move)),
    path(f"{_TABLE}correct/", _proposal(proposal=corrections.Correct, body=serializers.Correction)),
    path(f"{_CORRECTION}undo/", _proposal(proposal=corrections.Undo, body=serializers.Undo)),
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
