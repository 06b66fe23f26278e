"""A visitor's code, kept in their session until they have signed up or signed in."""

from datetime import datetime
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpRequest
from django.utils import timezone

from binder.base.refusals import Refusal
from binder.base.web import client_address
from binder.services.redeeming import redeem

_CODE = "waiting_code"
_OUTCOME = "waiting_code_outcome"


def keep(request: HttpRequest, code: str) -> None:
    request.session[_CODE] = (code, timezone.now().isoformat())


def redeem_waiting_code(request: HttpRequest, user: AbstractBaseUser, **_: Any) -> None:
    """Runs on signing in, so that here too only a POST spends a code."""
    if _CODE not in request.session:
        return
    code, entered_at = request.session.pop(_CODE)
    try:
        redeemed = redeem(
            user_id=user.pk,
            typed=code,
            address=client_address(request),
            entered_at=datetime.fromisoformat(entered_at),
        )
    except Refusal as refusal:
        request.session[_OUTCOME] = {"code": code, "error": refusal.detail}
    else:
        request.session[_OUTCOME] = {"url": redeemed.redemption.get_absolute_url()}


def take_outcome(request: HttpRequest) -> dict[str, str]:
    """The `url` of the card, or the `code` and its `error`, or nothing."""
    return dict(request.session.pop(_OUTCOME, {}))
