"""A user with a phone, who tries again until the site answers."""

import asyncio
import json
from contextlib import suppress
from itertools import cycle
from random import Random

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games.bots import BOTS

THINKING = 0.02
RETRY = 0.3
ARM_EVERY = 3
"""Moves."""


class Client:
    def __init__(self, name, token, http, webs, client_log):
        self.name = name
        self._headers = {"Authorization": f"Token {token}"}
        self._http, self._webs, self._client_log = http, webs, client_log
        self._next_web = cycle(webs)

    async def get(self, path):
        return (await self._ask("GET", path, None)).raise_for_status().json()

    async def post(self, path, **body):
        return await self._ask("POST", path, body)

    async def _ask(self, method, path, body):
        while True:
            web = next(self._next_web)
            url = f"http://127.0.0.1:{web.port}/api/v1/{path}"
            self._client_log.unanswered[web.name, "request"] += 1
            try:
                answer = await self._http.request(method, url, json=body, headers=self._headers)
            except httpx.TransportError:
                answer = None
            self._client_log.unanswered[web.name, "request"] -= 1
            if answer is not None and not answer.is_server_error:
                self._client_log.progress[f"answers from {web.name}"] += 1
                return answer
            if answer is not None and answer.status_code != httpx.codes.SERVICE_UNAVAILABLE:
                self._client_log.surprises.append(f"{method} {path} got {answer.status_code}")
            await asyncio.sleep(RETRY)

    async def play(self, match, *, side, may_move=None):
        """Play to the end, and return the last view. `side` picks the web process to try first."""
        webs = cycle(self._webs[side % 2 :] + self._webs[: side % 2])
        while True:
            web = next(webs)
            url = f"ws://127.0.0.1:{web.port}/ws/matches/{match}/"
            with suppress(OSError, WebSocketException):
                async with connect(url, additional_headers=self._headers, proxy=None) as socket:
                    return await SeatSocket(self.name, match, web, socket, self._client_log).play(
                        may_move
                    )
            await asyncio.sleep(RETRY)


class SeatSocket:
    """One socket. Like a browser, it waits for as long as the socket stays open."""

    def __init__(self, name, match, web, socket, client_log):
        self._name, self._match, self._web = name, match, web
        self._socket, self._client_log = socket, client_log
        self._view = self._move = None
        self._is_unanswered = self._is_arming = False

    async def play(self, may_move):
        try:
            while True:
                message = json.loads(await self._socket.recv())
                if self._take_in(message):
                    if self._view["result"]:
                        return self._view
                    if message["type"] == "refused":
                        await asyncio.sleep(RETRY)
                    else:
                        await self._arm_now_and_then()
                        # Every second move is sent after its window.
                        await asyncio.sleep(THINKING + message["seq"] % 2 * message["window_left"])
                    await self._move_if_awaited(may_move)
        finally:
            self._note_unanswered(False)

    def _take_in(self, message):
        """Whether it calls for a move."""
        if message["type"] in ("view", "held", "refused"):
            self._note_unanswered(False)
        if message["type"] == "held":
            self._client_log.held[self._match].append((message["seq"], self._move))
            self._client_log.progress["held moves"] += 1
        if message["type"] == "view":
            is_news = not self._view or message["version"] > self._view["version"]
            if self._view and message["seq"] > self._view["seq"]:
                self._client_log.progress[f"{message['game']} moves"] += 1
            self._view = message
            self._is_arming &= not message["armed"]
            self._client_log.views[self._match, self._name].append(message)
            return is_news
        return message["type"] == "refused" and self._view is not None

    async def _arm_now_and_then(self):
        """Never while another is on its way, which it would replace and put off by a window."""
        view, armed = self._view, self._client_log.armed[self._match]
        presses = [move for move in view["moves"] if move["do"] == "press"]
        is_time = view["seq"] % ARM_EVERY == 0 and not (view["armed"] or self._is_arming)
        if is_time and presses and (view["seq"], presses[0]) not in armed:
            armed.append((view["seq"], presses[0]))
            self._is_arming = True
            await self._socket.send(json.dumps({"type": "arm", "move": presses[0]}))

    async def _move_if_awaited(self, may_move):
        view, sent = self._view, self._client_log.sent[self._match]
        if view["seat"] not in view.get("awaited", []):
            return
        if may_move:
            await may_move(view)
        seq, self._move = view["seq"], BOTS[view["game"]]["easy"](view, Random(view["seq"]))
        if (seq, self._move) not in sent:
            sent.append((seq, self._move))
        self._note_unanswered(True)
        await self._socket.send(json.dumps({"type": "move", "seq": seq, "move": self._move}))

    def _note_unanswered(self, is_unanswered):
        self._client_log.unanswered[self._web.name, "move"] += is_unanswered - self._is_unanswered
        self._is_unanswered = is_unanswered
