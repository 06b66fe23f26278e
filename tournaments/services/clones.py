"""Copy a tournament's settings to a new one. Entrants and results are never copied."""

from copy import deepcopy
from itertools import count

from django.utils.text import slugify

from tournaments.models.tournaments import Tournament

_NOT_COPIED = {"id", "slug", "starts_at"}
_MAX_STEM_LENGTH = 44
"""Leaves room in a slug for a number."""


def unsaved_copy(source: Tournament) -> Tournament:
    """Return a tournament with the same settings, and no slug or start."""
    names = {
        field.name for field in Tournament._meta.concrete_fields if field.editable
    } - _NOT_COPIED
    return Tournament(**{name: deepcopy(getattr(source, name)) for name in names})


def copy_organizers_and_prizes(*, source: Tournament, to: Tournament) -> None:
    to.organizers.add(*source.organizers.all())
    for prize in source.prizes.filter(card__as_prize__isnull=False):  # Cards still allowed.
        to.prizes.create(
            card_id=prize.card_id, from_place=prize.from_place, to_place=prize.to_place
        )


def unique_slug(name: str, suffix: str = "") -> str:
    start = slugify(name)[: _MAX_STEM_LENGTH - len(suffix)].strip("-") or "tournament"
    stem = start + suffix
    taken = set(Tournament.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken)
