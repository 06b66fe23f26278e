"""Forms for a table's result: a player's report, an organizer's entry, and a correction."""

from collections.abc import Mapping
from typing import Any

from django import forms

from tournaments.control.presenters import DRAW
from tournaments.models.tables import Table
from tournaments.presenters.entrants import with_display_names
from tournaments.systems.results import Ending

FORFEIT, NOBODY, BYE, REPLAY = "forfeit", "nobody", "bye", "replay"


class ResultForm(forms.Form):
    """`outcome` is a winner's id, "forfeit-" and a winner's id, DRAW, NOBODY, BYE or REPLAY."""

    outcome = forms.ChoiceField(
        widget=forms.RadioSelect, error_messages={"required": "Choose who won."}
    )

    full_names = False

    def __init__(self, data: Mapping[str, Any] | None, *, table: Table, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)
        self.table = table
        shown = with_display_names(
            [side.entrant for side in table.sides.all()], full_names=self.full_names
        )
        self.players = {pk: str(player) for pk, player in shown.items()}
        self.fields["outcome"].choices = self.outcomes()  # type: ignore[attr-defined]
        for pk, name in self.players.items() if len(self.players) > 1 else ():
            self.fields[f"score-{pk}"] = forms.IntegerField(
                label=name,
                required=False,
                widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
            )
        if len(self.players) > 2:
            self.fields["drawn"] = forms.TypedMultipleChoiceField(
                label="Who shared the win?",
                choices=self.players,
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def outcomes(self) -> list[tuple[str, str]]:
        wins = [(str(pk), f"{name} won") for pk, name in self.players.items()]
        return [*wins, (DRAW, "A draw")] if self.table.may_be_drawn else wins

    def scores(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("score-")]

    def clean(self) -> None:
        outcome, drawn = self.cleaned_data.get("outcome"), self.cleaned_data.get("drawn")
        if outcome == DRAW and drawn is not None and len(drawn) < 2:
            self.add_error("drawn", "Tick the two or more who shared the win.")

    def result(self) -> dict[str, Any]:
        """Return the cleaned data as keyword arguments for a service."""
        outcome = self.cleaned_data["outcome"]
        if outcome == REPLAY:
            return {"replay": True}
        if outcome == BYE:
            return {"winners": [], "ending": Ending.BYE}
        if outcome == NOBODY:
            is_alone = len(self.players) == 1
            return {"winners": [], "ending": Ending.FORFEIT if is_alone else Ending.DOUBLE_FORFEIT}
        if outcome.startswith(FORFEIT):
            return {"winners": [int(outcome.removeprefix(f"{FORFEIT}-"))], "ending": Ending.FORFEIT}
        drawn = self.cleaned_data.get("drawn", [*self.players])
        scores = {pk: self.cleaned_data[f"score-{pk}"] for pk in self.players}
        return {
            "winners": drawn if outcome == DRAW else [int(outcome)],
            "scores": {pk: score for pk, score in scores.items() if score is not None},
        }


class OrganizerResultForm(ResultForm):
    full_names = True
    drop_absent = forms.BooleanField(label="Also drop whoever did not come", required=False)

    def outcomes(self) -> list[tuple[str, str]]:
        forfeits = [(f"{FORFEIT}-{pk}", f"Only {name} came") for pk, name in self.players.items()]
        return [*super().outcomes(), *forfeits, (NOBODY, "Nobody came")]


class CorrectionForm(OrganizerResultForm):
    drop_absent = None  # type: ignore[assignment]

    def outcomes(self) -> list[tuple[str, str]]:
        if len(self.players) == 1:
            return [(BYE, "A bye"), (NOBODY, "A loss"), (REPLAY, "Take it out")]
        return [*super().outcomes(), (REPLAY, "Take it out, to be played again")]
