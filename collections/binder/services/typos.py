"""Split an entry into codes, and word the answer to a mistyped one.

A hint depends only on what was typed, never on which codes exist, so it answers no guess.
"""

import unicodedata
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings

from binder import code_extraction
from binder.models.batches import Batch
from fmsf_site.core import codes
from fmsf_site.core.errors import Refusal, invalid


def split_entry(pasted: str, is_code: Callable[[str], bool]) -> list[str]:
    """Return the codes in an entry, or the whole entry if that is itself a code."""
    found = _extract_within_limits(pasted)
    return [pasted] if _may_be_one_code(pasted, found) and is_code(pasted) else found


def normalise_or_refuse(typed: str) -> str:
    if text := codes.normalise(typed):
        return text
    raise Refusal("blank", "Type the code that you were given.", HTTPStatus.BAD_REQUEST)


def _extract_within_limits(pasted: str) -> list[str]:
    normalise_or_refuse(pasted)
    limit = settings.FMSF_CODES_AT_ONCE
    is_too_long = len(unicodedata.normalize("NFKD", pasted)) > settings.FMSF_MAX_PASTE
    if is_too_long or len(found := code_extraction.extract_codes(pasted)) > limit:
        raise invalid(f"That is too much for one go. Enter at most {limit} codes at a time.")
    return found or [pasted]


def _may_be_one_code(pasted: str, found: list[str]) -> bool:
    """Return whether splitting may have cut up one code: a phrase, or one printed in groups."""
    was_split = [codes.normalise(pasted)] != list(map(codes.normalise, found))
    return was_split and not codes.LINK.search(pasted)


def unknown_code(typed: str) -> Refusal:
    """Return the refusal for a code that does not exist, with a hint if it looks mistyped."""
    text = codes.normalise(typed)
    detail = codes.typo_message(text) or "No card has that code on this site."
    if codes.typo_message(text) and not is_mistyped_slip(typed) and has_unminted_codes():
        detail = "That code or word looks mistyped. Check its spelling, and try again."
    return Refusal("unknown", detail, HTTPStatus.NOT_FOUND)


def is_mistyped_slip(typed: str) -> bool:
    """Return whether this is much like a minted code, and yet cannot be one."""
    text = codes.normalise(typed)
    is_like_one = abs(len(text) - codes.LENGTH) <= 1 and any(map(str.isdigit, typed))
    return is_like_one and bool(codes.typo_message(text))


def has_unminted_codes() -> bool:
    """Return whether the site has imported codes or stage words."""
    return Batch.objects.filter(kind__in=[Batch.Kind.IMPORTED, Batch.Kind.WORD]).exists()
