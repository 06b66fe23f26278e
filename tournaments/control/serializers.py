from rest_framework import serializers

from games.rules.protocol import Json
from tournaments.control.presenters import ControlPanel
from tournaments.models.tables import Table
from tournaments.presenters.tables import TableInfo
from tournaments.services.reports import reports_at
from tournaments.systems.results import Ending


class Body(serializers.Serializer[None]):
    pass


class Sealed(Body):
    seal = serializers.CharField(required=False)


class Confirmation(Body):
    seal = serializers.CharField()


class Played(Body):
    winners = serializers.ListField(child=serializers.IntegerField(), max_length=6, default=list)
    scores = serializers.DictField(child=serializers.IntegerField(), required=False)

    def validate_scores(self, scores: dict[str, int]) -> dict[int, int]:
        try:
            return {int(entrant): score for entrant, score in scores.items()}
        except ValueError:
            raise serializers.ValidationError("Its keys are entrants' ids.") from None


class Ended(Played):
    ending = serializers.ChoiceField([ending.value for ending in Ending], required=False)

    def validate_ending(self, ending: str) -> Ending:
        return Ending(ending)


class Result(Ended):
    drop_absent = serializers.BooleanField(default=False)


class Undo(Sealed):
    reseed = serializers.BooleanField(default=False)


class Correction(Ended, Undo):
    replay = serializers.BooleanField(default=False)
    bring_back = serializers.BooleanField(default=False)


class Swap(Sealed):
    other = serializers.IntegerField()


class Step(Body):
    step = serializers.CharField()


class Pause(Body):
    paused = serializers.BooleanField()


class Move(Body):
    online = serializers.BooleanField()


def reported_at(table: Table | TableInfo) -> Json:
    reports = [
        {
            "by": said.by,
            "winners": said.result.winners,
            "scores": dict(zip(said.result.seats, said.result.scores, strict=False)),
            "confirmers": said.confirmers,
            "seal": said.seal,
        }
        for said in reports_at(table)
    ]
    return {"reports": reports, "disputed": table.disputed}


def overview(view: ControlPanel) -> Json:
    tournament = view.tournament
    answer = {"status": tournament.status, "paused": tournament.paused, "warnings": view.warnings}
    if not tournament.has_begun:
        return answer | {"step": None, "tables": [], "corrections": []}
    tables = [
        {
            "id": one.table.pk,
            "station": one.table.station,
            "entrants": list(one.table.seats),
            "match": one.table.match_id,
            "trouble": one.trouble,
            **reported_at(one.table),
        }
        for one in view.open_tables
    ]
    corrections = [{"id": one.pk, "words": one.words} for one in view.corrections()]
    step = view.step.key if view.step else None
    return answer | {"step": step, "tables": tables, "corrections": corrections}
