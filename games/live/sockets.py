"""Close codes, and the interface through which rooms reach a consumer."""

from datetime import datetime
from typing import Protocol

from games.rules.protocol import Json

INTERNAL_ERROR = 1011
RESTARTING = 1012
SIGNED_OUT = 4401
TOO_MANY_SOCKETS = 4429


class Socket(Protocol):
    """One client's socket. None of its methods waits for the client."""

    user_id: int | None
    signed_in_at: datetime
    pinged_at: float
    """By `time.monotonic`. A client need not ping, and until it does this is infinite."""

    def notify(self) -> None:
        """Send whatever is new: a view, or a change in who is connected."""

    def enqueue(self, message: Json) -> None: ...

    def dismiss(self, code: int) -> None: ...
