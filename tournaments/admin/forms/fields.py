from datetime import datetime
from typing import Any

from django import forms
from django.contrib.auth import get_user_model
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone
from django.utils.text import capfirst

from tournaments.services.permissions import is_organizer
from tournaments.systems.tiebreaks import TIEBREAKS


class LocalTimeField(forms.DateTimeField):
    """A date and time in the current time zone."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    default_error_messages = {"invalid": "Give a day and a time."}
    saved_value: datetime | None = None
    """Accepted if unchanged, even when a series has put it in the hour that clocks repeat."""

    def has_changed(self, initial: Any, data: Any) -> bool:
        return not self._is_unchanged(data)

    def _is_unchanged(self, value: Any) -> bool:
        return self.saved_value is not None and value == f"{self.saved_value:%Y-%m-%dT%H:%M}"

    def to_python(self, value: Any) -> datetime | None:
        if self._is_unchanged(value):
            return self.saved_value
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone" or not error.params:
                raise
            raise forms.ValidationError(_clock_change_message(error.params["datetime"])) from None


def _clock_change_message(time: datetime) -> str:
    zone = timezone.get_current_timezone()
    before, after = (time.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1))
    if before < after:
        return (
            f"The clocks go back that night, so {time:%H:%M} comes twice, and players would not "
            "know which is meant. Choose an earlier or a later time."
        )
    return (
        f"The clocks go forward that night, and skip {time:%H:%M}. A time close to the change may "
        "not exist, so choose an earlier or a later one."
    )


class YesNoField(forms.TypedChoiceField):
    """A boolean menu. Unlike with a checkbox, "no" differs from a field that was not sent."""

    def __init__(self, *, yes: str, no: str, **kwargs: Any) -> None:
        super().__init__(choices=[(True, yes), (False, no)], coerce="True".__eq__, **kwargs)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return str(initial) != str(data)


class TiebreaksWidget(forms.MultiWidget):
    def __init__(self) -> None:
        choices = [(name, capfirst(tiebreak.title)) for name, tiebreak in TIEBREAKS.items()]
        super().__init__(
            [
                forms.Select(
                    {"aria-label": f"{ordinal(place)} tie-break"},
                    [("", "The usual ones" if place == 1 else "And no more"), *choices],
                )
                for place in range(1, len(TIEBREAKS) + 1)
            ]
        )

    def decompress(self, value: Any) -> list[str]:
        return []


class TiebreaksField(forms.Field):
    """An ordered list of tie-breaks, shown as a column of menus."""

    widget = TiebreaksWidget

    def to_python(self, value: Any) -> list[str]:
        return [name for name in value or () if name]

    def validate(self, value: list[str]) -> None:
        if not set(value) <= set(TIEBREAKS):
            raise forms.ValidationError("Choose tie-breaks from the menus.")
        for name in value:
            if value.count(name) > 1:
                raise forms.ValidationError(f"“{capfirst(TIEBREAKS[name].title)}” is there twice.")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)


class OrganizersField(forms.CharField):
    """Comma-separated usernames. A menu would show an organizer who else has an account."""

    current_organizers: list[Any]
    """Accepted even if they have lost the role."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Any]:
        names = filter(None, (name.strip() for name in super().clean(value).split(",")))
        return list(dict.fromkeys(map(self._get_organizer, names)))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def _get_organizer(self, name: str) -> Any:
        user = get_user_model().objects.named(name).first()
        if user is None or not (user in self.current_organizers or is_organizer(user)):
            raise forms.ValidationError(
                f"No organizer is called {name}. The site's owner can make somebody one."
            )
        return user
