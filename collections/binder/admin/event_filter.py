"""The admin's filter by event."""

from binder.models.events import Event
from binder.presenters.events import event_label
from fmsf_site.core.admin import ShortRelatedFilter


class EventFilter(ShortRelatedFilter):
    label_fields = ["name", "first_day", "last_day"]

    def label(self, row: Event) -> str:
        return event_label(row)
