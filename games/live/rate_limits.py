"""A token bucket, for socket messages and phrases."""

import time


class TokenBucket:
    """Allows up to `burst` at once, and then `per_second`."""

    __slots__ = ("_burst", "_counted_at", "_left", "_per_second")

    def __init__(self, *, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._counted_at = burst, time.monotonic()

    def take(self, amount: float = 1) -> bool:
        self._refill()
        if self._left < amount:
            return False
        self._left -= amount
        return True

    def refund(self) -> None:
        self._left += 1

    def deduct(self, amount: float) -> None:
        """Count what another process has allowed. Tokens that both gave leave a debt."""
        self._refill()
        self._left = max(self._left - amount, -self._burst)

    def _refill(self) -> None:
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted_at) * self._per_second, self._burst)
        self._counted_at = now
