"""Finding a fan and a card, and locking binders."""

from collections.abc import Iterable
from contextlib import suppress

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ObjectDoesNotExist

from binder.models.cards import Character
from fmsf_site.core.errors import not_found


def fan_named(name: str) -> AbstractBaseUser:
    with suppress(ObjectDoesNotExist):
        fan = get_user_model().objects.get_by_natural_key(name.replace("\0", ""))
        if fan.is_active:
            return fan
    raise not_found("Nobody here has that name. Check its spelling.")


def fan_numbered(user_id: int) -> AbstractBaseUser:
    if fan := get_user_model().objects.filter(pk=user_id).first():
        return fan
    raise not_found("There is no such player.")


def cards_named(slugs: Iterable[str]) -> list[Character]:
    """One for each slug, repeats included."""
    slugs = [slug.replace("\0", "") for slug in slugs]
    known = Character.objects.in_bulk(set(slugs), field_name="slug")
    if unknown := [slug for slug in slugs if slug not in known]:
        raise not_found(f"There is no card called {unknown[0][:50]}.")
    return [known[slug] for slug in slugs]


def lock_binders(*user_ids: int | None) -> None:
    """Until the transaction ends, nobody else can take a card from these fans.

    Always in one order, so that two trades cannot wait for each other.
    """
    fans = get_user_model().objects.filter(pk__in=list(filter(None, user_ids))).order_by("pk")
    list(fans.select_for_update(no_key=True).values_list("pk"))
