"""Find a fan or some cards by name, or raise a Refusal."""

from collections.abc import Iterable
from contextlib import suppress

from binder.models.cards import Character
from fmsf_site.accounts.models import User
from fmsf_site.core.errors import not_found


def fan_named(name: str, *, even_suspended: bool = False) -> User:
    with suppress(User.DoesNotExist):
        fan = User.objects.get_by_natural_key(name.replace("\0", ""))
        if fan.is_active or even_suspended:
            return fan
    raise not_found("Nobody here has that name. Check its spelling.")


def cards_named(slugs: Iterable[str]) -> list[Character]:
    """Return one card for each slug, including repeats."""
    slugs = [slug.replace("\0", "") for slug in slugs]
    known = Character.objects.in_bulk(set(slugs), field_name="slug")
    if unknown := [slug for slug in slugs if slug not in known]:
        raise not_found(f"There is no card called {unknown[0][:50]}.")
    return [known[slug] for slug in slugs]
