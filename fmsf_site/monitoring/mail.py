"""An SMTP backend that explains failures, and remembers the last for the health page."""

import logging
import smtplib
import ssl
from collections.abc import Sequence
from http import HTTPStatus

from django.core.cache import cache
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from fmsf_site.core.errors import Refusal

logger = logging.getLogger(__name__)

_FAILURE_KEY = "mail:trouble"
_CAUSES = {
    smtplib.SMTPAuthenticationError: "The mail server refused the name or the password.",
    smtplib.SMTPSenderRefused: "The mail server refused the sender's address.",
    smtplib.SMTPRecipientsRefused: "The mail server refused the address that the mail was for.",
    smtplib.SMTPNotSupportedError: "The mail server offers no encrypted login on that port.",
    smtplib.SMTPDataError: "The mail server refused the message.",
    ssl.SSLError: "No secure connection to the mail server could be made.",
}


class MailFailed(Refusal):
    """A mail was not sent.

    `cause` is for the owner. It never quotes the server, which may repeat an address.
    """

    def __init__(self, error: Exception) -> None:
        detail = "The mail could not be sent. Try again later."
        super().__init__("mail-failed", detail, HTTPStatus.SERVICE_UNAVAILABLE)
        causes = (cause for kind, cause in _CAUSES.items() if isinstance(error, kind))
        self.cause = next(causes, "The mail server does not answer.")


class EmailBackend(smtp.EmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            sent = super().send_messages(email_messages)
        except (OSError, ValueError) as error:  # smtplib's errors are all among these.
            failure = MailFailed(error)
            logger.warning("A mail was not sent. %s (%s)", failure.cause, type(error).__name__)
            cache.set(_FAILURE_KEY, failure.cause, timeout=7 * 24 * 60 * 60)
            raise failure from None
        cache.delete(_FAILURE_KEY)
        return sent


def last_failure() -> str:
    """Return why the latest mail was not sent, or "" if it was."""
    return str(cache.get(_FAILURE_KEY, ""))
