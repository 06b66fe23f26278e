"""Limits on guessing codes and passwords.

Only wrong guesses count, and they count against an account. A whole faire may share one address,
so an address is never shut out: many misses from it only leave each account fewer guesses.
"""

import math
from http import HTTPStatus

from django.conf import settings

from fmsf_site.core.errors import NotForGuests, Refusal
from fmsf_site.core.throttles.counters import RateCounter


class TooManyGuesses(Refusal):
    wording = "Too many wrong tries. Wait {wait}, then try again."

    def __init__(self, seconds: int) -> None:
        minutes = math.ceil(seconds / 60)
        detail = self.wording.format(wait="a minute" if minutes == 1 else f"{minutes} minutes")
        super().__init__("throttled", detail, HTTPStatus.TOO_MANY_REQUESTS)
        self.seconds = seconds


class TooManyGuestGuesses(TooManyGuesses, NotForGuests):
    wording = "Guests have tried too many wrong codes. Sign up to go on at once, or wait {wait}."


class GuessLimiter:
    """Somebody who tries secrets of one kind, as or against one account, from one address."""

    refusal = TooManyGuesses

    def __init__(self, kind: str, *, account: object, address: str = "") -> None:
        self._account = _misses(f"{kind} account {account!r}")
        self._address = _misses(f"{kind} address {address!r}")
        self._together = _misses(f"{kind} account {account!r} known browsers")

    def judge(self, *, right: bool) -> None:
        """Count a guess, and raise TooManyGuesses if its answer has to be withheld.

        Call this after testing the guess and before acting on it. That way guesses sent side by
        side cannot all slip under the limit, and right ones never use it up.
        """
        if right:
            self.check()
        else:
            self._address.add()
            self._refuse_at(self._account.add() - 1)

    def check(self) -> None:
        self._refuse_at(self._account.so_far())

    def misses(self) -> int:
        """The account's wrong guesses in the present window."""
        return self._account.so_far()

    def forgive(self) -> None:
        self._account.clear()
        self._together.clear()

    def allowance(self) -> int:
        suspect = self._address.so_far() > settings.FMSF_MISSES_PER_ADDRESS
        return settings.FMSF_MISSES_WHEN_SUSPECT if suspect else settings.FMSF_MISSES_PER_ACCOUNT

    def _refuse_at(self, earlier_misses: int) -> None:
        if earlier_misses >= self.allowance():
            raise self.refusal(self._account.seconds_left())


class KnownBrowserLimiter(GuessLimiter):
    """A browser that has signed in to the account before, which strangers' misses do not touch.

    An account's known browsers also share a ceiling, so that having many gains a guesser little.
    """

    def __init__(self, kind: str, *, account: object, browser: str) -> None:
        super().__init__(kind, account=account)
        self._account = _misses(f"{kind} account {account!r} browser {browser!r}")

    def judge(self, *, right: bool) -> None:
        if right:
            self.check()
        else:
            # Its own limit comes first, so that one browser cannot use up the ceiling.
            self._refuse_at(self._account.add() - 1)
            self._refuse_together_at(self._together.add() - 1)

    def check(self) -> None:
        super().check()
        self._refuse_together_at(self._together.so_far())

    def allowance(self) -> int:
        return settings.FMSF_MISSES_PER_ACCOUNT

    def _refuse_together_at(self, earlier_misses: int) -> None:
        if earlier_misses >= settings.FMSF_MISSES_BY_KNOWN_BROWSERS:
            raise self.refusal(self._together.seconds_left())


class GuestLimiter(GuessLimiter):
    """All guests count as one account, so that becoming a new guest gains a guesser nothing."""

    refusal = TooManyGuestGuesses

    def __init__(self, kind: str, *, address: str = "") -> None:
        super().__init__(kind, account="all guests", address=address)


def sign_in_limiter(
    kind: str, *, account: object, address: str = "", browser: str = ""
) -> GuessLimiter:
    """Somebody who tries to get into an account. `browser` is given if the account knows it."""
    if browser:
        return KnownBrowserLimiter(kind, account=account, browser=browser)
    return GuessLimiter(kind, account=account, address=address)


def _misses(name: str) -> RateCounter:
    return RateCounter(name, window=settings.FMSF_GUESSING_WINDOW)
