from django import forms

from games.models import DEFAULT_PRESS_WINDOW
from games.rules.registry import ENGINES


class TableForm(forms.Form):
    seats = forms.TypedChoiceField(
        coerce=int,
        choices=[(count, count) for count in ENGINES["fmsf"].seat_counts],
        initial=2,
        widget=forms.RadioSelect({"class": "choices"}),
    )
    press_window = forms.TypedChoiceField(
        coerce=float,
        choices=[(0.0, "None"), (1.0, "1 s"), (2.0, "2 s"), (3.0, "3 s")],
        initial=DEFAULT_PRESS_WINDOW,
        help_text="A short wait on each turn, so that a slow phone can Press like a fast one.",
        widget=forms.RadioSelect({"class": "choices"}),
    )
    sudden_death = forms.BooleanField(label="Settle a tie by sudden death", required=False)


class BotForm(forms.Form):
    seat = forms.IntegerField(required=False)
