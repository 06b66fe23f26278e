"""Throttle wrong guesses at codes and passwords.

A wrong guess, or miss, counts against an account. A whole faire may share one address, so an
address is never blocked: many misses from it only leave each account fewer guesses.
"""

import math
from http import HTTPStatus

from django.conf import settings

from fmsf_site.core.errors import NotForGuests, Refusal
from fmsf_site.core.throttles.counters import RateCounter


class TooManyGuesses(Refusal):
    message = "Too many wrong tries. Wait {wait}, then try again."

    def __init__(self, seconds: int) -> None:
        minutes = math.ceil(seconds / 60)
        self.duration = "a minute" if minutes == 1 else f"{minutes} minutes"
        detail = self.message.format(wait=self.duration)
        super().__init__("throttled", detail, HTTPStatus.TOO_MANY_REQUESTS)
        self.seconds = seconds


class TooManyGuestGuesses(TooManyGuesses, NotForGuests):
    message = "Guests have tried too many wrong codes. Sign up to go on at once, or wait {wait}."


class GuessLimiter:
    """Limits the misses at one kind of secret, by or against one account, from one address."""

    def __init__(self, kind: str, *, account: object, address: str = "") -> None:
        self._account = miss_counter(f"{kind} account {account!r}")
        self._address = miss_counter(f"{kind} address {address!r}")
        self._all_browsers = miss_counter(f"{kind} account {account!r} known browsers")

    def record_guess(self, *, right: bool) -> None:
        """Count a guess, and raise TooManyGuesses if its outcome must be withheld.

        Call this after testing the guess and before acting on it. That way concurrent guesses
        cannot all slip under the limit, and right ones never use it up.
        """
        if right:
            self.check()
        else:
            self._address.add()
            self._enforce_own_limit(self._account.add() - 1)

    def check(self) -> None:
        """Raise TooManyGuesses if the limit is reached, without counting a guess."""
        self._enforce_own_limit(self._account.total())

    def misses(self) -> int:
        return self._account.total()

    def reset(self) -> None:
        self._account.clear()
        self._all_browsers.clear()

    def allowed_misses(self) -> int:
        suspect = self._address.total() > settings.FMSF_MISSES_PER_ADDRESS
        return settings.FMSF_MISSES_WHEN_SUSPECT if suspect else settings.FMSF_MISSES_PER_ACCOUNT

    def _enforce_own_limit(self, earlier_misses: int) -> None:
        if earlier_misses >= self.allowed_misses():
            raise TooManyGuesses(self._account.seconds_left())


class KnownBrowserLimiter(GuessLimiter):
    """Gives a browser that has signed in before its own limit, which strangers cannot use up.

    An account's known browsers also share a limit, so that having many gains an attacker little.
    """

    def __init__(self, kind: str, *, account: object, browser: str) -> None:
        super().__init__(kind, account=account)
        self._account = miss_counter(f"{kind} account {account!r} browser {browser!r}")

    def record_guess(self, *, right: bool) -> None:
        if right:
            self.check()
        else:
            # Its own limit comes first, so that one browser cannot use up the shared one.
            self._enforce_own_limit(self._account.add() - 1)
            self._enforce_shared_limit(self._all_browsers.add() - 1)

    def check(self) -> None:
        super().check()
        self._enforce_shared_limit(self._all_browsers.total())

    def allowed_misses(self) -> int:
        return settings.FMSF_MISSES_PER_ACCOUNT

    def _enforce_shared_limit(self, earlier_misses: int) -> None:
        if earlier_misses >= settings.FMSF_MISSES_BY_KNOWN_BROWSERS:
            raise TooManyGuesses(self._all_browsers.seconds_left())


def sign_in_limiter(
    kind: str, *, account: object, address: str = "", browser: str = ""
) -> GuessLimiter:
    """Return the limiter for getting into an account. Pass `browser` if the account knows it."""
    if browser:
        return KnownBrowserLimiter(kind, account=account, browser=browser)
    return GuessLimiter(kind, account=account, address=address)


def miss_counter(name: str) -> RateCounter:
    return RateCounter(name, window=settings.FMSF_GUESSING_WINDOW)
