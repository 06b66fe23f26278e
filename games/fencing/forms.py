from typing import Any

from django import forms

from games.fencing.catalogue import Catalogue
from games.fencing.services import MAX_NAME_LENGTH, SeenValues

_DAMAGED = "This page is damaged. Reload it."


class PasteForm(forms.Form):
    name = forms.CharField(label="Name (optional)", max_length=MAX_NAME_LENGTH, required=False)
    text = forms.CharField(
        label="The list",
        strip=False,
        widget=forms.Textarea({"rows": 12, "placeholder": "3x Lunge\n3 Parry\nRiposte x3"}),
    )


class BuilderForm(forms.Form):
    """The deck builder: a name, and a count for each card.

    `seen` holds, by field, the values that the page was given or has sent since its last save.
    """

    name = forms.CharField(max_length=MAX_NAME_LENGTH, required=False)
    seen = forms.JSONField(required=False, error_messages={"invalid": _DAMAGED})

    def __init__(self, data: Any, cards: Catalogue) -> None:
        super().__init__(data)
        self._cards = cards
        for card, entry in cards.items():
            wrong = f"The number of {entry.name} has to be from 0 to 99."
            self.fields[f"copies-{card}"] = forms.IntegerField(
                min_value=0,
                max_value=99,
                required=False,
                error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], wrong),
            )

    def clean_seen(self) -> SeenValues | None:
        if (seen := self.cleaned_data["seen"]) is None:
            return None
        try:
            return SeenValues(
                names=list(map(str, seen["name"])),
                counts={
                    card: set(map(int, seen.get(f"copies-{card}", [0]))) for card in self._cards
                },
            )
        except (KeyError, OverflowError, TypeError, ValueError) as error:
            raise forms.ValidationError(_DAMAGED) from error

    def counts(self) -> dict[str, int]:
        """Return the counts from the fields that are valid."""
        counts = {card: self.cleaned_data.get(f"copies-{card}") for card in self._cards}
        return {card: count for card, count in counts.items() if count}

    def error_list(self) -> list[str]:
        return [str(error) for errors in self.errors.values() for error in errors]
