from typing import Any

from django import forms

from tournaments.models.tables import Side, Table


class AwardForm(forms.ModelForm[Table]):
    winner = forms.ModelChoiceField(
        Side.objects.none(),
        label="Send through",
        widget=forms.RadioSelect,
        help_text="For when the other player has not come, or has left. This ends the match.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        winner: Any = self.fields["winner"]
        winner.queryset = self.instance.sides.all()
