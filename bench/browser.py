"""A stand-in for a browser, light enough to run a thousand beside the server that they load.

It keeps cookies and a connection, and makes the requests that the site's pages and scripts make.
"""

import asyncio
import gzip
import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from html import unescape
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

import h11

GIVE_UP_SECONDS = 8
JITTER = 0.25
"""Both as in the site's scripts."""


@dataclass
class Tally:
    """What all browsers have met: the waits in milliseconds, and the errors, each by its kind."""

    waits: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)


class Answer(NamedTuple):
    status: int
    headers: dict[bytes, bytes]
    text: str

    def find(self, pattern: str) -> str:
        found = re.search(pattern, self.text)
        return unescape(found[1]) if found else ""


class Browser:
    def __init__(self, port: int, tally: Tally, rng: Random, *, session: str, is_new: bool) -> None:
        """One that `is_new` has none of the site's scripts and style sheets yet."""
        self.host, self.tally, self.rng = f"127.0.0.1:{port}", tally, rng
        self._port = port
        self._cookies = {"sessionid": session} if session else {}
        self._files: set[str] | None = set() if is_new else None
        self._etags: dict[str, str] = {}
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._least_interval = 0.0

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self._cookies.items())

    async def visit(self, kind: str, path: str) -> Answer:
        """Open a page, as often as it takes. A browser then looks for a newer service worker."""
        while (page := await self.fetch(kind, path)).status != 200:
            await asyncio.sleep(2)
        self._least_interval = 0.0
        await self._load_files(re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text))
        await self.fetch("files", "/service-worker.js")
        return page

    async def submit(self, kind: str, path: str, page: Answer, **fields: str) -> None:
        fields["csrfmiddlewaretoken"] = page.find(r'name="csrfmiddlewaretoken" value="(\w+)"')
        await self.fetch(kind, path, urlencode(fields).encode())

    async def wait_to_poll(self, seconds: float) -> None:
        """Wait as poll.js does."""
        jitter = self.rng.uniform(1 - JITTER, 1 + JITTER)
        await asyncio.sleep(max(seconds, self._least_interval) * jitter)

    async def fetch(self, kind: str, path: str, form: bytes | None = None) -> Answer:
        began = time.perf_counter()
        try:
            async with asyncio.timeout(GIVE_UP_SECONDS):
                answer = await self._exchange(path, form)
        except (OSError, h11.ProtocolError) as error:
            self.tally.errors[f"{kind}: {type(error).__name__}"] += 1
            answer = Answer(0, {}, "")
        self.tally.waits[kind].append((time.perf_counter() - began) * 1000)
        if answer.status >= 400:
            self.tally.errors[f"{kind}: {answer.status}"] += 1
        if asked := answer.headers.get(b"x-poll-interval") or answer.headers.get(b"retry-after"):
            self._least_interval = float(asked)
        return answer

    async def _load_files(self, paths: list[str]) -> None:
        for path in paths:
            if self._files is not None and path not in self._files:
                self._files.add(path)
                text = (await self.fetch("files", path)).text
                imports = re.findall(r'(?:from|import) "(\.[^"]+)"', text)
                await self._load_files([urljoin(path, each) for each in imports])

    async def _exchange(self, path: str, form: bytes | None) -> Answer:
        """Use a kept connection. If the server has closed it meanwhile, take another."""
        while self._idle:
            try:
                return await self._ask(*self._idle.pop(), path, form)
            except (ConnectionError, h11.RemoteProtocolError):
                continue
        return await self._ask(*await asyncio.open_connection("127.0.0.1", self._port), path, form)

    async def _ask(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        path: str,
        form: bytes | None,
    ) -> Answer:
        headers = [("Host", self.host), ("Cookie", self.cookie), ("Accept-Encoding", "gzip")]
        if path in self._etags:
            headers.append(("If-None-Match", self._etags[path]))
        if form:
            headers.append(("Content-Type", "application/x-www-form-urlencoded"))
            headers.append(("Content-Length", str(len(form))))
        http = h11.Connection(h11.CLIENT)
        request = h11.Request(method="POST" if form else "GET", target=path, headers=headers)
        try:
            if reader.at_eof() or writer.is_closing():
                raise ConnectionResetError
            writer.write((http.send(request) or b"") + (form or b""))
            response, body = await _read_response(http, reader)
        except BaseException:
            writer.close()
            raise
        self._idle.append((reader, writer))
        for name, value in response.headers:
            if name == b"set-cookie":
                key, _, content = value.decode().partition(";")[0].partition("=")
                self._cookies[key] = content
        received = dict(response.headers)
        if b"etag" in received:
            self._etags[path] = received[b"etag"].decode()
        if received.get(b"content-encoding") == b"gzip":
            body = gzip.decompress(body)
        return Answer(response.status_code, received, body.decode(errors="replace"))


async def _read_response(
    http: h11.Connection, reader: asyncio.StreamReader
) -> tuple[h11.Response, bytes]:
    body = b""
    while True:
        match http.next_event():
            case h11.Response() as response:
                pass
            case h11.Data(data=data):
                body += data
            case h11.EndOfMessage():
                return response, body
            case _:
                http.receive_data(await reader.read(65_536))
