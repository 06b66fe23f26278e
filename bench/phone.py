"""A browser, reduced to its cookies and forms.

It speaks HTTP by hand, since a full client would take one of the two cores from the server.
"""

import asyncio
import re
import time
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str
    seconds: float


class Phone:
    def __init__(self, port: int, **cookies: str) -> None:
        self.port, self.cookies = port, cookies

    async def ask(self, path: str, form: Mapping[str, str] | None = None) -> Answer:
        began = time.perf_counter()
        return await self.read(await self.send(path, form), began)

    async def open(self, path: str) -> Answer:
        """Get a page that has to be there."""
        answer = await self.ask(path)
        assert answer.status == 200, f"{path} answered {answer.status}"
        return answer

    async def send(self, path: str, form: Mapping[str, str] | None = None) -> Connection:
        """Send a GET, or post a form with its CSRF token, as the site's script does."""
        host = f"127.0.0.1:{self.port}"
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        head = [f"{'GET' if form is None else 'POST'} {path} HTTP/1.1", f"Host: {host}"]
        head += ["Accept: text/html", "Connection: close", f"Cookie: {cookies}"]
        body = ""
        if form is not None:
            body = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"], **form})
            head += [f"Origin: http://{host}", f"Content-Length: {len(body)}"]
            head += ["Content-Type: application/x-www-form-urlencoded"]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write("\r\n".join([*head, "", body]).encode())
        return reader, writer

    async def read(self, connection: Connection, began: float = 0) -> Answer:
        reader, writer = connection
        head, _, text = (await reader.read()).decode().partition("\r\n\r\n")
        writer.close()
        self.cookies.update(re.findall(r"(?im)^set-cookie: (\w+)=([^;]*)", head))
        headers = {name.lower(): value for name, value in re.findall(r"(?m)^(\S+): ([^\r]*)", head)}
        return Answer(int(head.split()[1]), headers, text, time.perf_counter() - began)
