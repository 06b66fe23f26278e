"""Signal receivers: redeem pending codes, install starters, log account events, revise events.

A change to an event's performers raises its revision, so that calendar apps pick it up. A card that
joins or leaves a set marks that set as edited.
"""

from typing import Any

from django.apps import apps
from django.contrib.auth.signals import user_logged_in
from django.db.models import F, QuerySet
from django.db.models.signals import m2m_changed, post_migrate, pre_delete, pre_save
from django.dispatch import receiver
from django.utils import timezone

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.log import Deed
from binder.models.performers import Performer
from binder.models.sets import CardSet
from binder.services import log, starter_cards
from binder.services.pending_codes import redeem_on_login
from fmsf_site.accounts import signals
from fmsf_site.accounts.models import User

user_logged_in.connect(redeem_on_login)


@receiver(post_migrate, sender=apps.get_app_config("binder"))
def _install_starters(*, using: str, **signal: Any) -> None:
    starter_cards.install(signal.get("apps", apps), using)  # After a flush it has no `apps`.


@receiver(signals.audit_event)
def _log_account_event(user_id: int | None, kind: str, what: str, **signal: Any) -> None:
    log.record(user_id=user_id, who="The site", kind=Deed.Kind(kind), what=what)


@receiver(signals.guest_signed_up)
def _log_sign_up(user: User, guest_name: str, **signal: Any) -> None:
    if user.redemptions.exists():  # They are logged under the guest's name.
        what = f"{guest_name} to {user}, by signing up"
        log.record(user_id=user.pk, kind=Deed.Kind.RENAMED, what=what)


@receiver(m2m_changed, sender=Event.performers.through)
def _performers_changed(
    instance: Event | Performer, action: str, pk_set: set[int] | None, **signal: Any
) -> None:
    if not (action == "pre_clear" or (action in ("post_add", "post_remove") and pk_set)):
        return
    if isinstance(instance, Event):
        _raise_revision(Event.objects.filter(pk=instance.pk))
    else:
        _raise_revision(Event.objects.filter(pk__in=pk_set) if pk_set else instance.events.all())


@receiver(pre_save, sender=Performer)
def _performer_saved(instance: Performer, **signal: Any) -> None:
    renamed = Performer.objects.filter(pk=instance.pk).exclude(name=instance.name)
    _raise_revision(Event.objects.filter(performers__in=renamed))


@receiver(pre_delete, sender=Performer)
def _performer_deleted(instance: Performer, **signal: Any) -> None:
    _raise_revision(instance.events.all())


@receiver(pre_save, sender=Character)
def _card_saved(instance: Character, **signal: Any) -> None:
    old_set = Character.objects.filter(pk=instance.pk).values_list("card_set", flat=True).first()
    if old_set != instance.card_set_id:
        _mark_edited(old_set, instance.card_set_id)


@receiver(pre_delete, sender=Character)
def _card_deleted(instance: Character, **signal: Any) -> None:
    _mark_edited(instance.card_set_id)


def _mark_edited(*set_ids: int | None) -> None:
    CardSet.objects.filter(pk__in=list(filter(None, set_ids))).update(edited_at=timezone.now())


def _raise_revision(events: QuerySet[Event]) -> None:
    events.update(revision=F("revision") + 1, revised_at=timezone.now())
