"""Check entered codes for typos. An answer that reveals if a code exists counts as a guess."""

import unicodedata
from contextlib import suppress
from http import HTTPStatus

from django.conf import settings

from binder import code_extraction
from binder.models.batches import Batch, Code
from fmsf_site.core import codes
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.throttles.guesses import GuessLimiter, TooManyGuesses


def split_entry(pasted: str, limiter: GuessLimiter) -> list[str]:
    """Return the codes in an entry, or the whole entry if that is itself a code."""
    found = _extract_within_limits(pasted)
    if _may_be_one_code(pasted, found):
        with suppress(TooManyGuesses):  # Or the number of results would reveal if it exists.
            limiter.check()
            return [pasted] if _exists(codes.normalise(pasted)) else found
    return found


def _check_code(typed: str, address: str) -> None:
    """Refuse a visitor's typo, without revealing which minted codes exist."""
    text = normalise_or_refuse(typed)
    if not codes.typo_message(text):
        return
    if not has_unminted_codes():
        raise unknown_code(typed)
    # These have no check character, so saying "mistyped" answers a guess. Once an address has used
    # up its guesses, its visitors get the answer only after signing in.
    exists = _exists(text)
    with suppress(TooManyGuesses):
        GuessLimiter("visitor's code", account=address, address=address).record_guess(right=exists)
        if not exists:
            raise unknown_code(typed)


def check_for_typos(pasted: str, address: str = "") -> None:
    """Refuse a visitor's mistyped code before they sign up.

    Several codes are answered only after signing in, since one typo should not stop them all.
    """
    found = _extract_within_limits(pasted)
    if len(found) == 1:
        try:
            _check_code(found[0], address)
        except Refusal:
            if not _may_be_one_code(pasted, found):
                raise
            _check_code(pasted, address)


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
    is_like_a_minted_one = abs(len(text) - codes.LENGTH) <= 1 and any(map(str.isdigit, typed))
    if codes.typo_message(text) and not is_like_a_minted_one and has_unminted_codes():
        detail = "That code or word looks mistyped. Check its spelling, and try again."
    return Refusal("unknown", detail, HTTPStatus.NOT_FOUND)


def _exists(text: str) -> bool:
    return Code.objects.filter(text=text).exists()


def has_unminted_codes() -> bool:
    """Return whether the site has imported codes or stage words."""
    return Batch.objects.filter(kind__in=[Batch.Kind.IMPORTED, Batch.Kind.WORD]).exists()
