"""Finding and locking users."""

from contextlib import suppress

from fmsf_site.accounts.models import User
from fmsf_site.core.errors import not_found


def get_user(user_id: int) -> User:
    if user := User.objects.filter(pk=user_id).first():
        return user
    raise not_found("There is no such player.")


def fan_named(name: str, *, even_suspended: bool = False) -> User:
    with suppress(User.DoesNotExist):
        fan = User.objects.get_by_natural_key(name.replace("\0", ""))
        if fan.is_active or even_suspended:
            return fan
    raise not_found("Nobody here has that name. Check its spelling.")


def lock_users(*user_ids: int | None) -> None:
    """Lock these users' rows, and so their binders, until the transaction ends.

    They are always locked in one order, so that two trades cannot wait for each other.
    """
    users = User.objects.filter(pk__in=list(filter(None, user_ids))).order_by("pk")
    list(users.select_for_update(no_key=True).values_list("pk"))
