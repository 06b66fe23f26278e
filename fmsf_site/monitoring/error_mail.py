"""Errors by mail. Django's own handler would send a request's path, cookies and form along."""

import logging
import time
from contextlib import suppress
from threading import Thread

from django.conf import settings
from django.core.mail import send_mail

from fmsf_site.core.errors import Refusal

QUIET_SECONDS = 10 * 60
"""An outage makes the same error many times a second."""


class MailErrors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._quiet_until = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        is_a_strangers_doing = record.name.startswith("django.security")
        if is_a_strangers_doing or time.monotonic() < self._quiet_until:
            return
        self._quiet_until = time.monotonic() + QUIET_SECONDS
        # Whoever logged it may be the event loop, which must not wait for a mail server.
        Thread(target=_send, args=[self.format(record)], name="Alert").start()


def _send(text: str) -> None:
    with suppress(Refusal):  # The backend has logged why.
        send_mail("Five Minute Sword Fight: an error", text, None, settings.FMSF_ERRORS_TO)
