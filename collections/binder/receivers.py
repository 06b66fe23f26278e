"""Signal receivers: log entries for accounts, and revisions of events.

A change of an event's performers counts as a revision, so that calendars take it up.
"""

from typing import Any

from django.db.models import F, QuerySet
from django.db.models.signals import m2m_changed, pre_delete, pre_save
from django.utils import timezone

from binder.models.cards import Performer
from binder.models.events import Event
from binder.models.log import Deed
from binder.services import log
from fmsf_site.accounts import signals
from fmsf_site.accounts.models import User


def connect() -> None:
    signals.audit_event.connect(_log_account_event)
    signals.guest_signed_up.connect(_log_sign_up)
    m2m_changed.connect(_bookings_changed, sender=Event.performers.through)
    pre_save.connect(_performer_saved, sender=Performer)
    pre_delete.connect(_performer_deleted, sender=Performer)


def _log_account_event(user_id: int | None, kind: str, what: str, **signal: Any) -> None:
    log.record(user_id=user_id, who="The site", kind=Deed.Kind(kind), what=what)


def _log_sign_up(user: User, guest_name: str, **signal: Any) -> None:
    if user.redemptions.exists():  # The log has those under the old name.
        what = f"{guest_name} to {user}, by signing up"
        log.record(user_id=user.pk, kind=Deed.Kind.RENAMED, what=what)


def _bookings_changed(
    instance: Event | Performer, action: str, pk_set: set[int] | None, **signal: Any
) -> None:
    if not (action == "pre_clear" or (action in ("post_add", "post_remove") and pk_set)):
        return
    if isinstance(instance, Event):
        _revise(Event.objects.filter(pk=instance.pk))
    else:
        _revise(Event.objects.filter(pk__in=pk_set) if pk_set else instance.events.all())


def _performer_saved(instance: Performer, **signal: Any) -> None:
    renamed = Performer.objects.filter(pk=instance.pk).exclude(name=instance.name)
    _revise(Event.objects.filter(performers__in=renamed))


def _performer_deleted(instance: Performer, **signal: Any) -> None:
    _revise(instance.events.all())


def _revise(events: QuerySet[Event]) -> None:
    events.update(revision=F("revision") + 1, revised_at=timezone.now())
