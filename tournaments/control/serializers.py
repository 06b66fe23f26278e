from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import fields
from rest_framework.serializers import Serializer, ValidationError

from fmsf_site.core.serializers import IntegerListField, StringListField
from tournaments.control.presenters import ControlPanel
from tournaments.models.tournaments import Tournament
from tournaments.services.reports import reports_at
from tournaments.systems.results import Ending


@extend_schema_field(
    {
        "type": "object",
        "additionalProperties": {"type": "integer"},
        "propertyNames": {"pattern": "^[0-9]+$"},
    }
)
class ScoresField(fields.DictField):
    child = fields.IntegerField()


class SealedRequestSerializer(Serializer[None]):
    seal = fields.CharField(required=False)


class ConfirmationRequestSerializer(Serializer[None]):
    seal = fields.CharField(help_text="The report's.")


class PlayedRequestSerializer(Serializer[None]):
    winners = IntegerListField(max_length=6, default=list, help_text="Entrants' ids.")
    scores = ScoresField(required=False, help_text="By entrant's id.")

    def validate_scores(self, scores: dict[str, int]) -> dict[int, int]:
        try:
            return {int(entrant): score for entrant, score in scores.items()}
        except ValueError:
            raise ValidationError("Its keys are entrants' ids.") from None


class EndedRequestSerializer(PlayedRequestSerializer):
    ending = fields.ChoiceField([ending.value for ending in Ending], required=False)

    def validate_ending(self, ending: str) -> Ending:
        return Ending(ending)


class ResultRequestSerializer(EndedRequestSerializer):
    drop_absent = fields.BooleanField(default=False)


class UndoRequestSerializer(SealedRequestSerializer):
    reseed = fields.BooleanField(default=False)


class CorrectionRequestSerializer(EndedRequestSerializer, UndoRequestSerializer):
    replay = fields.BooleanField(default=False, help_text="In place of a result: play it again.")
    bring_back = fields.BooleanField(default=False)


class SwapRequestSerializer(SealedRequestSerializer):
    other = fields.IntegerField(help_text="An entrant's id.")


class StepRequestSerializer(Serializer[None]):
    step = fields.CharField(help_text="As `control/` has it.")


class PauseRequestSerializer(Serializer[None]):
    paused = fields.BooleanField()


class MoveRequestSerializer(Serializer[None]):
    online = fields.BooleanField()


class ReportedResultSerializer(Serializer[Any]):
    by = fields.IntegerField(help_text="An entrant's id.")
    winners = IntegerListField(source="result.winners")
    scores = fields.SerializerMethodField()
    confirmers = IntegerListField(help_text="The entrants who can confirm it.")
    seal = fields.CharField()

    @extend_schema_field(ScoresField)
    def get_scores(self, report: Any) -> dict[int, int]:
        return dict(zip(report.result.seats, report.result.scores, strict=False))


class ReportListField(fields.ListField):
    child = ReportedResultSerializer()

    def to_representation(self, table: Any) -> list[Any]:
        return super().to_representation(reports_at(table))


class ReportsSerializer(Serializer[Any]):
    reports = ReportListField(source="table")
    disputed = fields.BooleanField(source="table.disputed")


class OpenTableSerializer(ReportsSerializer):
    id = fields.IntegerField(source="table.pk")
    station = fields.IntegerField(source="table.station", allow_null=True)
    entrants = IntegerListField(source="table.seats")
    match = fields.CharField(source="table.match_id", allow_null=True)
    trouble = fields.CharField(help_text="Why it needs an organizer, if it does.")


class CorrectionSerializer(Serializer[Any]):
    id = fields.IntegerField()
    words = fields.CharField()


class OverviewSerializer(Serializer[ControlPanel]):
    status = fields.ChoiceField(Tournament.Status.values, source="tournament.status")
    paused = fields.BooleanField(source="tournament.paused")
    warnings = StringListField()
    step = fields.CharField(
        source="step.key", allow_null=True, help_text="What waits for your go-ahead."
    )
    tables = OpenTableSerializer(source="open_tables", many=True, help_text="The open ones.")
    corrections = CorrectionSerializer(many=True)


class PreviewSerializer(Serializer[Any]):
    summary = fields.CharField()
    consequences = StringListField()
    places = StringListField(
        help_text="How the standings would move. Not sealed while the event goes on."
    )
    offers = fields.DictField(
        child=fields.CharField(),
        help_text="The request's flags that would make a difference, with words for each.",
    )
    seal = fields.CharField()
    done = fields.BooleanField()
