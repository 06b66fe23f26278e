"""An authenticator app, written from RFC 6238 so that it shares no code with the site's."""

import base64
import hmac
import secrets
import time

from allauth.mfa.models import Authenticator

KEY = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"


def app_code(key=KEY, steps_ahead=0):
    step = int(time.time()) // 30 + steps_ahead
    mac = hmac.digest(base64.b32decode(key), step.to_bytes(8), "sha1")
    start = mac[-1] % 16
    return f"{int.from_bytes(mac[start : start + 4]) % 2**31 % 10**6:06}"


def with_two_steps(user):
    """Store an app's key and spare codes as every version has, and return the codes."""
    Authenticator.objects.create(user=user, type="totp", data={"secret": KEY})
    data = {"seed": secrets.token_hex(40), "used_mask": 0}
    spare = Authenticator.objects.create(user=user, type="recovery_codes", data=data)
    return spare.wrap().get_unused_codes()
