"""Django would spool a body of any size to disk, at any pace, before a form could refuse it."""

import asyncio
import time
from http import HTTPStatus
from typing import Any

from django.conf import settings

from fmsf_site.core.errors import Refusal


def bounded(receive: Any) -> Any:
    """An ASGI `receive` that refuses a body which is too large, or too slow."""
    left = settings.FMSF_MAX_REQUEST_BYTES
    deadline = time.monotonic() + settings.FMSF_REQUEST_TIME

    async def receive_some() -> Any:
        nonlocal left
        patience = min(settings.FMSF_REQUEST_SILENCE, deadline - time.monotonic())
        try:
            async with asyncio.timeout(patience):
                message = await receive()
        except TimeoutError:
            detail = "That took too long to arrive. Go back, and send it again."
            raise Refusal("too-slow", detail, HTTPStatus.REQUEST_TIMEOUT) from None
        left -= len(message.get("body", b""))
        if left < 0:
            limit = settings.FMSF_MAX_REQUEST_BYTES // 2**20
            detail = f"That is more than {limit} MB. Go back, and choose a smaller file."
            raise Refusal("too-large", detail, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return message

    return receive_some
