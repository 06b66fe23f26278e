"""An authenticator app, written from RFC 6238 so that it shares no code with the site's."""

import base64
import hmac
import time

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP

KEY = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"


def app_code(key=KEY, steps_ahead=0):
    step = int(time.time()) // 30 + steps_ahead
    mac = hmac.digest(base64.b32decode(key), step.to_bytes(8), "sha1")
    start = mac[-1] % 16
    return f"{int.from_bytes(mac[start : start + 4]) % 2**31 % 10**6:06}"


def with_two_steps(user):
    """Returns their spare codes."""
    TOTP.activate(user, KEY)
    return RecoveryCodes.activate(user).get_unused_codes()
