"""Which codes somebody meant by what they entered. Nothing here may answer a guess uncounted."""

import unicodedata
from contextlib import suppress
from http import HTTPStatus

from django.conf import settings

from binder import code_extraction, codes
from binder.models.batches import Batch, Code
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.guess_limits import Guesser, TooManyGuesses


def codes_meant(pasted: str, guesser: Guesser) -> list[str]:
    found = _read_codes(pasted)
    if _may_be_one_code(pasted, found):
        with suppress(TooManyGuesses):  # The number of answers would tell whether it is.
            guesser.check()
            return [pasted] if _exists(codes.normalise(pasted)) else found
    return found


def proofread(typed: str, address: str = "") -> str:
    """Catch a visitor's slip before they sign up, without telling which minted codes exist."""
    text = read_code(typed)
    if not codes.typing_mistake(text):
        return text
    if _has_other_codes():
        # These have no check character, so saying "mistyped" answers a guess. Once the visitors
        # at an address have had their share of answers, they hear only after signing in.
        exists = _exists(text)
        try:
            Guesser("visitor's code", account=address, address=address).judge(right=exists)
        except TooManyGuesses:
            return text
        if exists:
            return text
    raise unknown(typed)


def proofread_paste(pasted: str, address: str = "") -> None:
    """Several codes get their answers after signing in, since one slip should not stop them all."""
    found = _read_codes(pasted)
    if len(found) == 1:
        try:
            proofread(found[0], address)
        except Refusal:
            if not _may_be_one_code(pasted, found):
                raise
            proofread(pasted, address)


def read_code(typed: str) -> str:
    if text := codes.normalise(typed):
        return text
    raise Refusal("blank", "Type the code that you were given.", HTTPStatus.BAD_REQUEST)


def _read_codes(pasted: str) -> list[str]:
    read_code(pasted)
    most = settings.FMSF_CODES_AT_ONCE
    length = len(unicodedata.normalize("NFKD", pasted))
    if length > settings.FMSF_MAX_PASTE or len(found := code_extraction.split(pasted)) > most:
        raise invalid(f"That is too much for one go. Enter at most {most} codes at a time.")
    return found or [pasted]


def _may_be_one_code(pasted: str, found: list[str]) -> bool:
    """A stage word may have a comma in it, and an imported code may be printed in groups."""
    was_split = [codes.normalise(pasted)] != list(map(codes.normalise, found))
    return was_split and not codes.LINK.search(pasted)


def unknown(typed: str) -> Refusal:
    text = codes.normalise(typed)
    detail = codes.typing_mistake(text) or "No card has that code on this site."
    is_like_a_minted_one = abs(len(text) - codes.LENGTH) <= 1 and any(map(str.isdigit, typed))
    if codes.typing_mistake(text) and not is_like_a_minted_one and _has_other_codes():
        detail = "That code or word looks mistyped. Check its spelling, and try again."
    return Refusal("unknown", detail, HTTPStatus.NOT_FOUND)


def _exists(text: str) -> bool:
    return Code.objects.filter(text=text).exists()


def _has_other_codes() -> bool:
    return Batch.objects.filter(kind__in=[Batch.Kind.IMPORTED, Batch.Kind.WORD]).exists()
