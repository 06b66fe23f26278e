"""Compute bots' moves. A server does so in other processes, so that no table waits for the GIL.

Those processes import this module, so it must not import Django.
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

from games.bots import BOTS, DEFAULT_LEVEL, SLOW_LEVELS
from games.rules.protocol import Json

logger = logging.getLogger(__name__)


class BotTurn(NamedTuple):
    """A bot's turn to move. `view` is all that the bot may know."""

    game: str
    level: str
    seat: int
    seq: int
    view: Json


def choose_move(turn: BotTurn) -> Json:
    """Return the bot's move, or the default bot's if it raises an error."""
    bots, rng = BOTS[turn.game], SystemRandom()
    try:
        return bots[turn.level](turn.view, rng)
    except Exception:
        logger.exception("The %s bot failed, and the table must go on", turn.level)
        return bots[DEFAULT_LEVEL](turn.view, rng)


class BotPool:
    """A process pool for the slower bots, started on first use and again if it breaks."""

    def __init__(self) -> None:
        self.uses_processes = False
        """Set by a server. A worker or a command has no sockets, so it computes moves itself."""
        self._pool: ProcessPoolExecutor | None = None
        self._lock = Lock()

    def ask(self, turn: BotTurn) -> Future[Json]:
        if not (self.uses_processes and turn.level in SLOW_LEVELS):
            done: Future[Json] = Future()
            done.set_result(choose_move(turn))
            return done
        with self._lock:
            if self._pool:
                with suppress(BrokenExecutor):
                    return self._pool.submit(choose_move, turn)
            self._pool = ProcessPoolExecutor(
                max_workers=min(max((os.cpu_count() or 1) - 1, 1), 4),
                mp_context=multiprocessing.get_context("spawn"),
                initializer=_exit_with_parent,
            )
            return self._pool.submit(choose_move, turn)

    def close(self) -> None:
        with self._lock:
            pool, self._pool, self.uses_processes = self._pool, None, False
        if pool:
            pool.shutdown()


def _exit_with_parent() -> None:
    """Make a pool's process ignore Ctrl-C, and exit if the server is killed."""

    def watch() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


bot_pool = BotPool()
