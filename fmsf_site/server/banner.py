"""What the server prints when it is ready."""

import io
import sys
import time
from collections.abc import Callable

import segno
from django.conf import settings

from fmsf_site.accounts.services import owners
from fmsf_site.core import lan
from fmsf_site.demo.welcome_code import welcome_code


def banner(address: str, *, for_phones: bool) -> str:
    lines = ["", f"Five Minute Sword Fight is running at {address}/", ""]
    is_new = not owners.has_owner()
    if is_new:
        lines += ["Make the owner's account. This link works once:"]
        lines += [f"  {address}{owners.invite_owner()}", ""]
    code = welcome_code(create=is_new)
    if code and (is_new or not code.redemptions.exists()):
        lines += [f"Welcome code, good for a real card: {code}"]
        lines += [f"  {address}{code.get_absolute_url()}", ""]
    if for_phones:
        lines += _for_phones([address] if settings.FMSF_PUBLIC_URL else lan.urls())
    return "\n".join([*lines, f"Data folder: {settings.FMSF_DATA_DIR}", "Ctrl+C stops the site."])


def announce_new_addresses(say: Callable[[str], None]) -> None:
    """Print a new QR code whenever the machine's address changes. This never returns."""
    known = lan.url()
    while True:
        time.sleep(lan.REFRESH_SECONDS)
        urls = lan.urls()
        if (present := next(iter(urls), "")) != known:
            known = present
            news = [f"The network has changed. The site is now at {present}/"] if present else []
            say("\n".join(["", *news, *_for_phones(urls)]))


def log_line(address: str) -> str:
    """Return the one line that replaces the banner in a log. It holds no secret link."""
    hint = "" if owners.has_owner() else " It has no owner yet: run the command `invite_owner`."
    return f"The site is running at {address}/{hint}"


def _for_phones(urls: list[str]) -> list[str]:
    if not urls:
        return ["This machine is on no network, so phones cannot reach it yet.", ""]
    lines = ["Phones on the same network can scan this:", _qr_code(f"{urls[0]}/")]
    if others := urls[1:]:
        lines += ["On this machine's other networks, the site is at:"]
        lines += [*(f"  {url}/" for url in others), ""]
    return lines


def _qr_code(link: str) -> str:
    drawing = io.StringIO()
    # Half blocks make it small enough for any window, where the terminal can print them.
    has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(link).terminal(drawing, compact=has_blocks)
    return drawing.getvalue()
