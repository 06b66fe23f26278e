"""The admin's forms."""

from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.utils import timezone

from binder.base.zones import zone_choices
from tournaments.models import Side, Table, Tournament

TYPING_TIME = timedelta(minutes=10)
"""An organizer who means "now" needs a while to fill in the form."""


class LocalTimeField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    default_error_messages = {"invalid": "Give a day and a time."}


class TournamentForm(forms.ModelForm[Tournament]):
    """Reads and shows the start on the tournament's own clock, whatever the server's says."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if starts_at := self.initial.get("starts_at"):
            zone = ZoneInfo(self.instance.time_zone)
            self.initial["starts_at"] = timezone.make_naive(starts_at, zone)

    def full_clean(self) -> None:
        # Django refuses a time that the zone skips or repeats, and says why.
        zone = self.data.get("time_zone")
        with timezone.override(zone if zone in dict(zone_choices()) else None):
            super().full_clean()

    def clean_starts_at(self) -> datetime:
        starts_at: datetime = self.cleaned_data["starts_at"]
        if starts_at != self.instance.starts_at and starts_at < timezone.now() - TYPING_TIME:
            raise forms.ValidationError(
                f"That time has passed. In this time zone it is now {timezone.localtime():%H:%M} "
                f"on {timezone.localtime():%d %B %Y}."
            )
        if starts_at > timezone.now() + timedelta(days=365 * settings.FMSF_MAX_YEARS_AHEAD):
            raise forms.ValidationError("That is too far ahead. Check the year.")
        return starts_at.astimezone(UTC)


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
