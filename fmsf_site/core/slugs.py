"""Make slugs from names, so that nobody has to type one."""

from collections.abc import Container
from itertools import chain, count

from django.utils.text import slugify

STEM_LENGTH = 44
"""Leaves room for a number in Django's 50 characters."""


def unused_slug(name: str, taken: Container[str], *, fallback: str) -> str:
    """Return the name's slug, numbered if it is taken. `fallback` is for other alphabets."""
    stem = slugify(name)[:STEM_LENGTH].strip("-_") or fallback
    candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(slug for slug in candidates if slug not in taken)
