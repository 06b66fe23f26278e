"""The form that sets up a tournament."""

from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils import timezone
from django.utils.text import capfirst

from fmsf_site.core.errors import Refusal
from fmsf_site.core.time_zones import zone_choices
from games.availability import check_offered, is_offered
from games.rules.protocol import Malformed
from games.rules.registry import game_choices
from tournaments.admin.forms.conflicts import find_conflicts
from tournaments.admin.forms.fields import (
    LocalTimeField,
    OrganizersField,
    TiebreaksField,
    YesNoField,
)
from tournaments.models.tournaments import Recurrence, Tournament
from tournaments.presenters import estimates
from tournaments.services import clones, settings_changes, stored_record
from tournaments.systems.record import Points
from tournaments.systems.tiebreaks import DEFAULTS, TIEBREAKS
from tournaments.systems.validation import (
    MAX_ALL_PLAY_ALL,
    MAX_ENTRANTS,
    MAX_SWISS_ROUNDS,
    MAX_TABLE_SIZE,
)

LABELS = {
    "slug": "Link",
    "system": "Format",
    "planned_rounds": "Swiss rounds",
    "table_size": "Players at a table",
    "pool_size": "Players in a pool",
    "cut": "Then a bracket",
    "cut_size": "How many go through",
    "cap": "Most players",
    "check_in_minutes": "Check-in, in minutes",
    "seeding": "Seeds",
    "clock": "Clock, in seconds",
    "increment": "Seconds earned by a move",
    "minutes_to_arrive": "Minutes to come to a table",
}

HELP = {
    "slug": "The last part of its address. Leave it empty, and one is made.",
    "description": "Where it is, what to bring, and anything else that players should know.",
    "planned_rounds": "Leave it empty to suit the turnout. A small turnout plays fewer.",
    "table_size": "More than two only in a Swiss.",
    "cut": "After a Swiss, a round robin or pools.",
    "check_in_minutes": "It opens so long before the start, and only those who check in play. "
    "0 for no check-in.",
    "cap": "Anybody after so many goes on the waiting list. Leave it empty for no cap.",
    "seeding": "Your own order is set under Entrants.",
    "clock": "Each player's time for a game on the site: 300 is five minutes. 0 for no clock.",
    "increment": "",
    "press_window": "Seconds of waiting on each turn, so that a slow phone can Press too.",
}


def describe_tiebreaks(names: list[str] | tuple[str, ...]) -> str:
    return capfirst(", then ".join(TIEBREAKS[name].title for name in names))


DEFAULT_TIEBREAKS_HELP = " ".join(
    f"{title}: {describe_tiebreaks(DEFAULTS[system]).lower()}."
    for system, title in zip(DEFAULTS, ["In a Swiss", "In a round robin", "In pools"], strict=True)
)


START_GRACE_PERIOD = timedelta(minutes=10)
"""How far in the past a start may be: an organizer who means "now" has a form to fill in."""

DEFAULT_POINTS = Points()._asdict()


def _integer_field(name: str, minimum: int, maximum: int, *, required: bool = True) -> forms.Field:
    return forms.IntegerField(
        label=LABELS[name],
        help_text=HELP.get(name, Tournament._meta.get_field(name).help_text),  # type: ignore[union-attr]
        min_value=minimum,
        max_value=maximum,
        required=required,
    )


def _points_field(label: str) -> forms.Field:
    return forms.DecimalField(label=label, min_value=-1000, max_value=1000, decimal_places=3)


class TournamentForm(forms.ModelForm[Tournament]):
    """A tournament's settings. A field that is omitted from the POST keeps its value.

    The start is read and shown in the tournament's time zone, not the server's.
    """

    starts_at = LocalTimeField(help_text="On the clock in the time zone below.")
    turnout = forms.IntegerField(
        label="Players you expect",
        min_value=2,
        max_value=MAX_ENTRANTS,
        required=False,
        help_text="Only for the estimate.",
    )
    online = YesNoField(
        label="Where it is played",
        yes="On the site",
        no="On paper",
        help_text="Whoever has no account plays on paper in either case.",
    )
    unattended = YesNoField(
        label="Who starts it, and each round", yes="The site, by itself", no="I do, with a tap"
    )
    full_names = YesNoField(
        label="Entrants whom you type or import",
        yes="Everybody sees full names",
        no='The public sees "Ada Q."',
        help_text="Organizers always see full names.",
    )
    third_place = YesNoField(label="A match for third place", yes="Yes", no="No")
    planned_rounds = _integer_field("planned_rounds", 1, MAX_SWISS_ROUNDS, required=False)
    table_size = forms.TypedChoiceField(
        label=LABELS["table_size"],
        help_text=HELP["table_size"],
        choices=[(size, size) for size in range(2, MAX_TABLE_SIZE + 1)],
        coerce=int,
    )
    # Pools of two would leave somebody alone whenever the turnout is odd.
    pool_size = _integer_field("pool_size", 3, MAX_ALL_PLAY_ALL)
    cut_size = _integer_field("cut_size", 2, MAX_ENTRANTS, required=False)
    cap = _integer_field("cap", 2, MAX_ENTRANTS, required=False)
    check_in_minutes = _integer_field("check_in_minutes", 0, 24 * 60)
    clock = _integer_field("clock", 0, settings.FMSF_MAX_CLOCK)
    increment = _integer_field("increment", 0, settings.FMSF_MAX_INCREMENT)
    win = _points_field("Points for a win")
    draw = _points_field("Points for a draw")
    loss = _points_field("Points for a loss")
    bye = _points_field("Points for a bye")
    tiebreaks = TiebreaksField(
        label="Tie-breaks, in order",
        required=False,
        help_text=f"The usual ones are these. {DEFAULT_TIEBREAKS_HELP}",
    )
    repeat = forms.ChoiceField(
        label="Happens again",
        choices=[("", "No"), *Recurrence.Every.choices],
        required=False,
        help_text="When this one starts, the next is made, with the same settings and prizes.",
    )
    run_by = OrganizersField(
        required=False, max_length=1000, help_text="Its organizers, with commas between them."
    )

    draft: Tournament | None = None
    """The unsaved preset or copy that a new tournament starts from."""

    class Meta:
        labels = LABELS
        help_texts = HELP
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if self.draft:
            kwargs["instance"] = self.draft
        super().__init__(*args, **kwargs)
        if (offered := self._meta.fields) is not None:
            self.fields = {name: field for name, field in self.fields.items() if name in offered}
        self.initial = {**self.initial, **self._initial_values(), **(kwargs.get("initial") or {})}
        if "time_zone" in self.fields:
            self.fields["time_zone"].show_hidden_initial = False
        if isinstance(game := self.fields.get("game"), forms.ChoiceField):
            game.widget.choices = [
                (name, title)
                for name, title in game_choices()
                if is_offered(name) or name == self.instance.game
            ]
        if "slug" in self.fields:
            self.fields["slug"].required = False
        if isinstance(run_by := self.fields.get("run_by"), OrganizersField):
            run_by.current_organizers = self.initial["run_by"]
        if self.is_bound:
            self._fill_in_omitted_fields()
        start, zone = self.fields.get("starts_at"), self.instance.time_zone
        keeps_zone = self.instance.pk and self.data.get("time_zone") == zone
        if isinstance(start, LocalTimeField) and keeps_zone:
            start.saved_value = self.instance.starts_at.astimezone(ZoneInfo(zone))

    def _initial_values(self) -> dict[str, Any]:
        tournament = self.instance
        points = DEFAULT_POINTS | tournament.points
        values = {name: Decimal(str(value)) for name, value in points.items()}
        return values | (self._saved_values() if tournament.pk else {"run_by": []})

    def _saved_values(self) -> dict[str, Any]:
        tournament = self.instance
        start = timezone.make_naive(tournament.starts_at, ZoneInfo(tournament.time_zone))
        series = Recurrence.objects.filter(tournament=tournament)
        return {
            "starts_at": start.replace(second=0, microsecond=0),
            "repeat": series.values_list("every", flat=True).first() or "",
            "run_by": list(tournament.organizers.order_by("pk")),
            **settings_changes.editable_record_settings(tournament),
        }

    def _fill_in_omitted_fields(self) -> None:
        data: Any = self.data.copy() if isinstance(self.data, QueryDict) else dict(self.data)
        for name, field in self.fields.items():
            value = field.prepare_value(self.initial.get(name))
            if value is not None and field.widget.value_omitted_from_data(data, self.files, name):
                if isinstance(value, list):
                    data.update({f"{name}_{place}": part for place, part in enumerate(value)})
                else:
                    data[name] = str(value)
        self.data = data

    def full_clean(self) -> None:
        zone = self.data.get("time_zone")
        with timezone.override(zone if zone in dict(zone_choices()) else None):
            super().full_clean()

    @property
    def changes(self) -> dict[str, Any]:
        """The new value of each changed field."""
        return {name: self.cleaned_data.get(name) for name in self.changed_data}

    def clean_starts_at(self) -> datetime:
        starts_at: datetime = self.cleaned_data["starts_at"]
        if "starts_at" in self.changed_data and starts_at < timezone.now() - START_GRACE_PERIOD:
            raise forms.ValidationError(
                f"That time has passed. In this time zone it is now {timezone.localtime():%H:%M} "
                f"on {timezone.localtime():%d %B %Y}."
            )
        if starts_at > timezone.now() + timedelta(days=365 * settings.FMSF_MAX_YEARS_AHEAD):
            raise forms.ValidationError("That is too far ahead. Check the year.")
        return starts_at

    def clean_game(self) -> str:
        """Refuse a game that is switched off, unless the tournament was set up in it before."""
        game: str = self.cleaned_data["game"]
        try:
            if not (self.instance.pk and game == self.instance.game):
                check_offered(game)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.detail) from None
        return game

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"] or self.instance.slug
        return slug or clones.unique_slug(self.data.get("name", "").replace("\0", ""))

    def clean_planned_rounds(self) -> int | None:
        rounds: int | None = self.cleaned_data["planned_rounds"]
        return rounds or (self.initial["planned_rounds"] if self.instance.has_begun else None)

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        # The record's values may have been reduced to fit the turnout. A copy must not get those.
        in_record = settings_changes.editable_record_settings(self.instance)
        for name in in_record.keys() - self.changed_data:
            cleaned[name] = getattr(self.instance, name)
        if DEFAULT_POINTS.keys() <= cleaned.keys():
            self.instance.points = {
                name: int(cleaned[name]) if cleaned[name] % 1 == 0 else float(cleaned[name])
                for name, usual in DEFAULT_POINTS.items()
                if cleaned[name] != usual
            }
        return cleaned

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]  # This sets the instance's fields.
        if self.problems():
            return
        found = list(find_conflicts(self.instance))
        try:
            self._try_settings()
        except Malformed as problem:
            found = found or [("", str(problem))]
        for name, reason in found:
            self.add_error(name if name in self.fields else None, reason)

    def problems(self) -> list[str]:
        """Return the errors that prevent an estimate. A missing name or start does not."""
        return [
            f"{self[name].label}: {error}" if name in self.fields else str(error)
            for name, errors in self.errors.items()
            if name not in ("name", "slug", "starts_at", "time_zone", "run_by")
            for error in errors
        ]

    def _try_settings(self) -> None:
        tournament = self.instance
        if tournament.has_begun:
            settings_changes.with_settings(stored_record.record_of(tournament, []), self.changes)
        else:
            estimates.trial_record(tournament, estimates.likely_turnout(tournament))

    def estimate(self) -> estimates.Estimate | None:
        """Estimate the length for the settings shown, or return None if they are impossible."""
        if self.instance.has_begun or self.problems():
            return None
        turnout = self.cleaned_data.get("turnout") if self.is_bound else None
        try:
            return estimates.estimate(
                self.instance, turnout or estimates.likely_turnout(self.instance)
            )
        except Malformed:
            return None
