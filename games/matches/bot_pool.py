"""Where bots think. In a server that is another process, so that no table waits for the GIL.

That process imports this module, so it has to stay free of Django.
"""

import logging
import multiprocessing
import os
import signal
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from random import SystemRandom
from threading import Lock, Thread
from typing import NamedTuple

from games.bots import BOTS, DEFAULT_LEVEL, THOUGHTFUL
from games.rules.protocol import Json

logger = logging.getLogger(__name__)


class BotTurn(NamedTuple):
    """A bot's turn, with all that it may know."""

    game: str
    level: str
    seat: int
    seq: int
    view: Json


def choose_move(question: BotTurn) -> Json:
    bots, chance = BOTS[question.game], SystemRandom()
    try:
        return bots[question.level](question.view, chance)
    except Exception:
        logger.exception("The %s bot failed, and the table must go on", question.level)
        return bots[DEFAULT_LEVEL](question.view, chance)


class BotPool:
    def __init__(self) -> None:
        self.uses_processes = False
        """Set by a server. A worker or a command has no sockets to keep waiting."""
        self._pool: ProcessPoolExecutor | None = None
        self._lock = Lock()

    def ask(self, question: BotTurn) -> Future[Json]:
        if not (self.uses_processes and question.level in THOUGHTFUL):
            at_once: Future[Json] = Future()
            at_once.set_result(choose_move(question))
            return at_once
        with self._lock:
            if self._pool:
                with suppress(BrokenExecutor):
                    return self._pool.submit(choose_move, question)
            self._pool = ProcessPoolExecutor(
                max_workers=min(max((os.cpu_count() or 1) - 1, 1), 4),
                mp_context=multiprocessing.get_context("spawn"),
                initializer=_end_with_the_server,
            )
            return self._pool.submit(choose_move, question)

    def close(self) -> None:
        with self._lock:
            pool, self._pool, self.uses_processes = self._pool, None, False
        if pool:
            pool.shutdown()


def _end_with_the_server() -> None:
    """Left alone, a pool's process would outlive a killed server, and object to Ctrl-C."""

    def watch() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


bot_pool = BotPool()
