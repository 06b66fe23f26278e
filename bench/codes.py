"""Minting a large batch, and a crowd redeeming after a show, on SQLite."""

import asyncio
import re
import tempfile
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bench.figures import Figure
from bench.site import manage, running_site

RUNS = 5
BATCH = 100_000
CROWD = 300
TIMEOUT_SECONDS = 120
MINT = ["mint_codes", "--event=demo-faire", "--card=demo-fighter"]
CSRF_TOKEN = "a" * 32

SIGN_IN_A_CROWD = f"""
from django.test import Client
from fmsf_site.accounts.services.tokens import issue_token
for number in range({CROWD}):
    fan = User.objects.create_user(f"fan{{number}}")
    (phone := Client()).force_login(fan)
    print(phone.cookies["sessionid"].value, issue_token(user=fan))
"""


class Fan(NamedTuple):
    port: int
    session: str
    token: str

    async def scans(self, code: str) -> None:
        """Open the code's link, tap the button, and see the card."""
        cookies = f"Cookie: sessionid={self.session}; csrftoken={CSRF_TOKEN}"
        await self._ask(200, f"GET /r/{code}", cookies)
        form = f"code={code}&csrfmiddlewaretoken={CSRF_TOKEN}"
        [onward] = re.findall(
            r"(?i)location: (\S+)", await self._ask(302, "POST /redeem/", cookies, form)
        )
        assert "It is yours" in await self._ask(200, f"GET {onward}", cookies)

    async def calls_the_api(self, code: str) -> None:
        login = f"Authorization: Token {self.token}"
        await self._ask(201, "POST /api/v1/redemptions/", login, f"code={code}")

    async def _ask(self, status: int, request: str, login: str, form: str = "") -> str:
        # By hand, since a full HTTP client would take one of the two cores from the server.
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = [f"{request} HTTP/1.1", "Host: 127.0.0.1", "Connection: close", login]
        head += ["Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(form)}"]
        writer.write("\r\n".join([*head, "", form]).encode())
        answer = (await reader.read()).decode()
        writer.close()
        assert answer.startswith(f"HTTP/1.1 {status}"), f"{request} answered {answer[:30]}"
        return answer


def measure() -> list[Figure]:
    minting = [_mint() for _ in range(RUNS)]
    with tempfile.TemporaryDirectory() as folder:
        manage(folder, "demo")
        manage(folder, *MINT, f"--count={BATCH}")
        logins = manage(folder, "shell", "--verbosity=0", "-c", SIGN_IN_A_CROWD)
        with running_site(folder) as (_, port):
            fans = [Fan(port, *login) for login in zip(logins[::2], logins[1::2], strict=True)]

            def crowd(way: Callable[[Fan, str], Awaitable[None]], uses: int) -> list[float]:
                flags = [f"--count={CROWD // uses}", f"--uses={uses}"]
                batches = (manage(folder, *MINT, *flags) * uses for _ in range(RUNS))
                return [asyncio.run(_at_once(list(map(way, fans, codes)))) for codes in batches]

            return [
                Figure(f"Mint {BATCH:,} codes", "s", minting, under=10),
                Figure(
                    f"{CROWD} fans, a slip each, by the pages", "s", crowd(Fan.scans, 1), under=10
                ),
                Figure(
                    f"{CROWD} fans, one code, by the pages", "s", crowd(Fan.scans, CROWD), under=10
                ),
                Figure(
                    f"{CROWD} fans, a slip each, by the API",
                    "s",
                    crowd(Fan.calls_the_api, 1),
                    under=10,
                ),
            ]


def _mint() -> float:
    with tempfile.TemporaryDirectory() as folder:
        manage(folder, "demo")
        began = time.perf_counter()
        codes = manage(folder, *MINT, f"--count={BATCH}")
        seconds = time.perf_counter() - began
    assert len(set(codes)) == BATCH
    return seconds


async def _at_once(visits: list[Awaitable[None]]) -> float:
    began = time.perf_counter()
    await asyncio.wait_for(asyncio.gather(*visits), TIMEOUT_SECONDS)
    return time.perf_counter() - began
