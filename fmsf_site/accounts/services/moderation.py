"""Renaming and suspending accounts. Repeating an action does nothing."""

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from fmsf_site.accounts import signals
from fmsf_site.accounts.models import NAME_TAKEN, FormerName, Report, User, name_key
from fmsf_site.accounts.nicknames import GUEST_MARK, nicknames
from fmsf_site.accounts.services.owners import last_owner_guard
from fmsf_site.core.errors import invalid, not_found


@transaction.atomic
def rename(*, user_id: int, player_id: int, name: str = "") -> User:
    """Rename a player, to a neutral name if none is given. The old one still signs them in."""
    player = _lock_player(player_id)
    old_name = player.username
    player.username = _clean_name(name, player) if name.strip() else _neutral_name(player)
    if player.username == old_name:
        return player
    player.has_new_name = player_id != user_id
    try:
        player.save(update_fields=["username", "has_new_name"])
    except IntegrityError:  # Somebody signed up with it just now.
        raise invalid(NAME_TAKEN) from None
    if not player.is_guest:
        FormerName.objects.update_or_create(key=name_key(old_name), defaults={"user": player})
        player.former_names.filter(key=player.name_key).delete()
    player.reports.filter(outcome="").update(outcome=Report.Outcome.RENAMED)
    signals.audit_event.send(User, user_id=user_id, kind="renamed", what=f"{old_name} to {player}")
    signals.user_renamed.send(User, user_id=player_id)
    return player


def acknowledge_new_name(*, user_id: int) -> None:
    User.objects.filter(pk=user_id).update(has_new_name=False)


def suspend(*, user_id: int, player_id: int) -> User:
    """Sign a player out everywhere and take them from their tables. They keep what they own."""
    if player_id == user_id:
        raise invalid("You cannot suspend your own account.")
    with last_owner_guard(user_id=player_id, by=user_id):
        player = _lock_player(player_id)
        player.reports.filter(outcome="").update(outcome=Report.Outcome.SUSPENDED)
        if player.is_active:
            signals.user_suspended.send(User, user_id=player_id)
            player.is_active = False
            player.save(update_fields=["is_active"])
            signals.audit_event.send(User, user_id=user_id, kind="suspended", what=str(player))
    return player


@transaction.atomic
def reinstate(*, user_id: int, player_id: int) -> User:
    player = _lock_player(player_id)
    if not player.is_active:
        player.is_active = True
        player.save(update_fields=["is_active"])
        signals.audit_event.send(User, user_id=user_id, kind="reinstated", what=str(player))
    return player


@transaction.atomic
def dismiss(*, user_id: int, player_id: int) -> User:
    """Close a player's open reports, and leave their name as it is."""
    player = _lock_player(player_id)
    if player.reports.filter(outcome="").update(outcome=Report.Outcome.DISMISSED):
        what = f"the reports of {player}"
        signals.audit_event.send(User, user_id=user_id, kind="dismissed", what=what)
    return player


def _lock_player(player_id: int) -> User:
    if player := User.objects.select_for_update(no_key=True).filter(pk=player_id).first():
        return player
    raise not_found("That account is gone.")


def _neutral_name(player: User) -> str:
    names = (name + GUEST_MARK if player.is_guest else name for name in nicknames())
    return next(name for name in names if not User.objects.known_as(name).exists())


def _clean_name(name: str, player: User) -> str:
    if player.is_guest:
        raise invalid("A guest's name is made up by the site. Give them a neutral one.")
    try:
        name = str(get_adapter().clean_username(name, shallow=True))
        User.objects.check_free(name, user_id=player.pk)
    except ValidationError as error:
        raise invalid(" ".join(error.messages)) from None
    return name
