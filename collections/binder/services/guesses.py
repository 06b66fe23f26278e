"""Decide which entered codes get an answer. docs/security.md has the odds.

Minted and rotating codes are random, so only a fan's own wrong guesses hold one up. Stage words and
imported codes can be guessed, and anybody can be a new guest, so guests share limits on those.

A right code that is held up is answered and counted exactly as a wrong one. Any difference, even
in a later answer, would tell a guesser that it exists.
"""

from http import HTTPStatus
from typing import NoReturn

from django.conf import settings
from django.utils import timezone

from binder.models.batches import Batch, Code
from binder.services.typos import has_unminted_codes, is_mistyped_slip, unknown_code
from fmsf_site.core import codes
from fmsf_site.core.errors import Refusal
from fmsf_site.core.throttles.guesses import (
    GuessLimiter,
    TooManyGuesses,
    TooManyGuestGuesses,
    miss_counter,
)

_RANDOM_KINDS = (Batch.Kind.MINTED, Batch.Kind.ROTATING)


class Guesses:
    """An account's wrong guesses at codes. Make one for each entry in the form."""

    def __init__(self, *, account: object, address: str) -> None:
        self._own = GuessLimiter("code", account=account, address=address)
        self._well_formed_misses = 0

    def allows(self, code: Code) -> bool:
        """Return whether the fan may learn that this code exists."""
        has_none_left = self._own.misses() >= settings.FMSF_MISSES_PER_ACCOUNT
        if has_none_left or self._is_entry_spent(code.text):
            return False
        return code.batch.kind in _RANDOM_KINDS or self._allows_guessable(code)

    def refuse(self, typed: str) -> NoReturn:
        """Count a code that is wrong, or that `allows` has held up, and refuse it."""
        self._well_formed_misses += not codes.typo_message(codes.normalise(typed))
        self._own.record_guess(right=False)
        raise unknown_code(typed)

    def check(self) -> None:
        """Raise TooManyGuesses if the fan's own guesses are used up."""
        self._own.check()

    def misses(self) -> int:
        return self._own.misses()

    def allowed_misses(self) -> int:
        return self._own.allowed_misses()

    def _allows_guessable(self, code: Code) -> bool:
        return self._own.misses() < self._own.allowed_misses()

    def _is_entry_spent(self, text: str) -> bool:
        """Limit one request's tries at minted codes, which no shared limit holds up."""
        return not codes.typo_message(text) and self._well_formed_misses >= self._entry_limit()

    def _entry_limit(self) -> int:
        return self._own.allowed_misses()


class GuestGuesses(Guesses):
    """The wrong guesses of a guest or a visitor."""

    def __init__(self, *, guest: object, address: str, entry: str, was_offline: bool) -> None:
        self._own = _GuestLimiter("code", account=f"guest {guest}", address=address)
        self._all_guests = miss_counter("codes by all guests")
        self._audience = miss_counter(f"spellings from {address!r}")
        self._all_audiences = miss_counter("spellings from everywhere")
        self._entry, self._was_offline = entry, was_offline
        self._well_formed_misses = 0

    def refuse(self, typed: str) -> NoReturn:
        text = codes.normalise(typed)
        is_well_formed = not codes.typo_message(text)
        if not is_well_formed and not has_unminted_codes():
            raise unknown_code(typed)  # The check character says so, and nothing was guessed.
        if self._is_entry_spent(text):
            self.check()
            detail = "Too many of these codes were wrong. Enter this one by itself."
            raise Refusal("throttled", detail, HTTPStatus.TOO_MANY_REQUESTS)
        self._well_formed_misses += is_well_formed
        self._own.record_guess(right=False)  # First, so that one browser cannot use up the rest.
        is_audience_answered = _is_a_word_running() and self._count_spelling(text)
        if self._all_guests.add() <= settings.FMSF_MISSES_BY_GUESTS:
            raise unknown_code(typed)
        wait = TooManyGuestGuesses(self._all_guests.seconds_left())
        # A phone gives up on a code that is called unknown, and this one may be only held up.
        if is_audience_answered and not is_well_formed and not self._was_offline:
            raise _not_the_word(typed, wait)
        if is_mistyped_slip(typed):
            wait.detail = f"{codes.typo_message(text)} If it is right as printed: {wait.detail}"
        raise wait

    def misses(self) -> int:
        shared = 0 if _is_a_word_running() else self._all_guests.total()
        return max(self._own.misses(), shared)

    def _allows_guessable(self, code: Code) -> bool:
        if self._all_guests.total() < settings.FMSF_MISSES_BY_GUESTS:
            return True
        return (
            _is_a_word_running(pk=code.pk)
            and self._audience.total() < settings.FMSF_SPELLINGS_PER_ADDRESS
            and self._all_audiences.total() < settings.FMSF_SPELLINGS_BY_GUESTS
        )

    def _entry_limit(self) -> int:
        return settings.FMSF_MISSES_PER_GUEST_ENTRY

    def _count_spelling(self, text: str) -> bool:
        """Count a wrong spelling of a running word, and return whether it is within the limits.

        An audience makes the same few mistakes, and a repeat tells a guesser nothing, so it counts
        once. The entry is part of it, since a whole entry is looked up as well as its pieces.
        """
        spelling = f"{text} in {codes.normalise(self._entry)}"
        if not self._audience.admit(spelling, limit=settings.FMSF_SPELLINGS_PER_ADDRESS):
            return False  # So that one address cannot use up everybody's.
        return self._all_audiences.admit(spelling, limit=settings.FMSF_SPELLINGS_BY_GUESTS)


class _GuestLimiter(GuessLimiter):
    def allowed_misses(self) -> int:
        """The same at any address, or an audience's typos would leave each guest fewer tries."""
        return settings.FMSF_MISSES_PER_ACCOUNT


def _is_a_word_running(**lookups: int) -> bool:
    words, now = Batch.objects.filter(kind=Batch.Kind.WORD, revoked=False), timezone.now()
    running = Code.objects.filter(batch__in=words, opens_at__lte=now, closes_at__gte=now)
    return running.filter(revoked=False, **lookups).exists()


def _not_the_word(typed: str, wait: TooManyGuesses) -> Refusal:
    """Return the answer to a typo while only the running word is being looked up."""
    refusal = unknown_code(typed)
    if Batch.objects.filter(kind=Batch.Kind.IMPORTED).exists():
        refusal.detail += f" If it is a printed code, and right, try it again in {wait.duration}."
    return refusal
