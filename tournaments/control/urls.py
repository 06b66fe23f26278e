from django.urls import include, path

from tournaments.control import api, players, proposing, serializers, tables, views
from tournaments.services import correcting, field, pacing, reports, results, running, seating

_TABLE = "tables/<int:table_id>/"
_ENTRANT = "players/<int:entrant_id>/"
_CORRECTION = "corrections/<int:correction_id>/"

_organizers_pages = [
    path("", views.control, name="control"),
    path("results/", views.results, name="control-results"),
    path("players/", views.players, name="control-players"),
    path("history/", views.history, name="control-history"),
    path("pair-again/", proposing.pair_again, name="pair-again"),
    path(_TABLE, tables.result, name="control-table"),
    path(f"{_TABLE}move/", tables.move, name="move-table"),
    path(f"{_TABLE}correct/", proposing.correct, name="correct"),
    path(f"{_CORRECTION}undo/", proposing.undo, name="undo"),
    path(_ENTRANT, views.player, name="control-player"),
    path(f"{_ENTRANT}drop/", proposing.drop, name="drop"),
    path(f"{_ENTRANT}disqualify/", proposing.disqualify, name="disqualify"),
    path(f"{_ENTRANT}bring-back/", proposing.bring_back, name="bring-back"),
    path(f"{_ENTRANT}swap/", proposing.swap, name="swap"),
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
    path("leave/", _deed(service=field.leave)),
    path("control/", api.Control.as_view()),
    path("start/", _order(service=running.start_now)),
    path("go-ahead/", _order(service=pacing.go_ahead, body=serializers.Step)),
    path("pause/", _order(service=pacing.set_paused, body=serializers.Pause)),
    path(f"{_TABLE}result/", _order(service=results.enter, body=serializers.Result)),
    path(f"{_TABLE}move/", _order(service=seating.move_table, body=serializers.Move)),
    path(f"{_TABLE}correct/", _proposal(proposal=correcting.Correct, body=serializers.Correction)),
    path(f"{_CORRECTION}undo/", _proposal(proposal=correcting.Undo, body=serializers.Undo)),
    path(f"{_ENTRANT}drop/", _proposal(proposal=field.Drop)),
    path(f"{_ENTRANT}disqualify/", _proposal(proposal=field.Disqualify)),
    path(f"{_ENTRANT}bring-back/", _proposal(proposal=field.BringBack)),
    path(f"{_ENTRANT}swap/", _proposal(proposal=seating.Swap, body=serializers.Swap)),
    path("pair-again/", _proposal(proposal=seating.PairAgain)),
]

urlpatterns = [
    path("admin/control/<slug:slug>/", include(_organizers_pages)),
    path("tournaments/<slug:slug>/", include(_players_pages)),
    path("api/v1/tournaments/<slug:slug>/", include(_api)),
]
