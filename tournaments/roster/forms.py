from typing import Any

from django import forms

from fmsf_site.core.http import read_upload
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.roster.entrant_import.reader import MAX_NAME_LENGTH
from tournaments.systems.validation import MAX_ENTRANTS


class DetailsForm(forms.Form):
    name = forms.CharField(
        max_length=MAX_NAME_LENGTH,
        help_text='The public sees "Ada Q." for "Ada Quill", unless Settings say otherwise.',
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "words"}),
    )
    club = forms.CharField(
        label="Club (optional)", max_length=100, required=False, help_text="Pools keep clubs apart."
    )
    email = forms.EmailField(
        label="E-mail (optional)",
        max_length=254,
        required=False,
        help_text="Only the organizers see it.",
        widget=forms.EmailInput({"autocomplete": "off"}),
    )

    def keep_only(self, **applies: object) -> None:
        self.fields = {name: f for name, f in self.fields.items() if applies.get(name, True)}

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class LateEntryForm(forms.Form):
    """The options for somebody who joins a Swiss after its start."""

    with_byes = forms.BooleanField(label="Missed rounds are byes, not losses", required=False)
    plays_this_round = forms.BooleanField(label="Plays in this round", required=False)


class WalkUpForm(LateEntryForm, DetailsForm):
    checked_in = forms.BooleanField(label="Is here: check them in", required=False)
    namesakes = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)

    def __init__(self, *args: Any, tournament: Tournament, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        is_late = tournament.has_begun and tournament.system == Tournament.System.SWISS
        self.keep_only(
            club=tournament.system == Tournament.System.POOL,
            with_byes=is_late,
            plays_this_round=is_late,
            checked_in=tournament.check_in_minutes and not tournament.has_begun,
        )


class EntrantForm(DetailsForm):
    on_paper = forms.BooleanField(
        label="Plays on paper, and so does their opponent", required=False
    )

    def __init__(self, *args: Any, entrant: Entrant, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {name: getattr(entrant, name) for name in self.fields}
        self.keep_only(
            name=entrant.is_walk_up,
            email=entrant.name,
            on_paper=entrant.user_id and entrant.tournament.online,
        )


class SeedForm(forms.Form):
    rank = forms.IntegerField(label="Seed", min_value=1, max_value=MAX_ENTRANTS)


class SeedingForm(forms.Form):
    seeding = forms.TypedChoiceField(
        label="Seeds", choices=Tournament.Seeding.choices, coerce=Tournament.Seeding
    )


class ListForm(forms.Form):
    pasted = forms.CharField(
        label="Paste or type a list",
        required=False,
        strip=False,
        help_text="One name on each line, or rows copied from a spreadsheet with their headings.",
        widget=forms.Textarea({"rows": 7}),
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        help_text="CSV or Excel (.xlsx), with a column of names. E-mail and club are read too.",
    )

    def clean(self) -> dict[str, Any]:
        pasted, file = self.cleaned_data.get("pasted", ""), self.cleaned_data.get("file")
        if not self.errors and bool(pasted.strip()) == bool(file):
            raise forms.ValidationError("Paste a list or choose a file: one of the two.")
        return {"list": read_upload(file) if file else pasted.encode()}
