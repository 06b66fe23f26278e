"""Finding a fan and a card."""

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


def cards_named(slugs: Iterable[str]) -> list[Character]:
    """One for each slug, repeats included."""
    slugs = [slug.replace("\0", "") for slug in slugs]
    known = Character.objects.in_bulk(set(slugs), field_name="slug")
    if unknown := [slug for slug in slugs if slug not in known]:
        raise not_found(f"There is no card called {unknown[0][:50]}.")
    return [known[slug] for slug in slugs]
