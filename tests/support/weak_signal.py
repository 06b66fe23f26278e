"""A relay on loopback between one browser and a test's site, which can lose what it carries."""

import socket
from contextlib import suppress
from threading import Thread


class WeakSignal:
    """Once a connection has lost anything it stays dead that way, and is never seen to close."""

    def __init__(self, site):
        self.loses = set()
        """Any of "up", which is what the browser sends, and "down", which is what the site does."""
        self._lost = []
        self._site = site
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for each in self._sockets:
            with each, suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def has_lost(self, words):
        return words in b"".join(self._lost)

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                site = socket.create_connection(("127.0.0.1", self._site.port))
                self._sockets += [browser, site]
                for way in [("up", browser, site), ("down", site, browser)]:
                    Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, way, source, sink):
        is_dead = False
        with suppress(OSError):
            while data := source.recv(65536):
                is_dead = is_dead or way in self.loses
                if is_dead:
                    self._lost.append(data)
                else:
                    sink.sendall(data)
            if not is_dead and way not in self.loses:
                sink.shutdown(socket.SHUT_WR)
