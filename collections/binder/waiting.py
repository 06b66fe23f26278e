"""A visitor's code, kept in their session until they have signed up or signed in."""

from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpRequest

from binder.base.refusals import Refusal
from binder.base.web import client_address
from binder.services.redeeming import redeem

_CODE = "waiting_code"
_OUTCOME = "waiting_code_outcome"


def keep(request: HttpRequest, code: str) -> None:
    request.session[_CODE] = code


def redeem_waiting_code(request: HttpRequest, user: AbstractBaseUser, **_: Any) -> None:
    """Runs on signing in, so that here too only a POST spends a code."""
    if not (code := request.session.pop(_CODE, None)):
        return
    try:
        redeemed = redeem(user_id=user.pk, typed=code, address=client_address(request))
    except Refusal as refusal:
        request.session[_OUTCOME] = {"code": code, "error": refusal.detail}
    else:
        request.session[_OUTCOME] = {"url": redeemed.redemption.get_absolute_url()}


def take_outcome(request: HttpRequest) -> dict[str, str]:
    """The `url` of the card, or the `code` and its `error`, or nothing."""
    return dict(request.session.pop(_OUTCOME, {}))
