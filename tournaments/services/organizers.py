"""Grant and revoke the organizer role."""

from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group, Permission
from django.db import transaction

from binder.models.log import Deed
from binder.services import log
from fmsf_site.core.errors import Refusal, not_found

GROUP = "Organizers"


@transaction.atomic
def appoint(*, user_id: int, player_id: int) -> str:
    """Make a player an organizer, and return their name."""
    player = get_user_model().objects.select_for_update().filter(pk=player_id).first()
    if player is None:
        raise not_found("There is no such account.")
    if player.is_guest:
        raise Refusal("guest", f"{player} is a guest, and has to sign up first.")
    group, _ = Group.objects.get_or_create(name=GROUP)
    group.permissions.add(
        Permission.objects.get(content_type__app_label="tournaments", codename="organize")
    )
    player.groups.add(group)
    player.is_staff = True
    player.save(update_fields=["is_staff"])
    log.record(user_id=user_id, kind=Deed.Kind.CHANGED, what=f"{player} is an organizer")
    return str(player)


@transaction.atomic
def dismiss(*, user_id: int, player_id: int) -> str:
    """Revoke the role, and return the player's name.

    Their tournaments go on. They remain staff only if they have other permissions.
    """
    player = get_user_model().objects.select_for_update().filter(pk=player_id).first()
    if player is None:
        raise not_found("There is no such account.")
    player.groups.remove(*Group.objects.filter(name=GROUP))
    if not (player.is_superuser or player.groups.exists() or player.user_permissions.exists()):
        player.is_staff = False
        player.save(update_fields=["is_staff"])
    log.record(user_id=user_id, kind=Deed.Kind.CHANGED, what=f"{player} is no longer an organizer")
    return str(player)
