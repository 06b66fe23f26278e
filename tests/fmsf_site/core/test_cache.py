"""Limits while Redis is away. Each test has a Redis of its own to break."""

import shutil
import signal
import socket
import subprocess

import pytest
import redis
from django.core.cache import cache

from tests.support.guests import new_code, sign_in
from tests.support.site import eventually


class OwnRedis:
    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.client = redis.Redis("127.0.0.1", self.port, retry=None)

    def start(self):
        flags = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(
            ["redis-server", *flags], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        eventually(self.is_in_use)

    def is_in_use(self):
        cache.set("mark", True)
        try:
            return self.client.delete(cache.make_key("mark"))
        except redis.ConnectionError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def fill(self):
        self.client.config_set("maxmemory", 1)


@pytest.fixture
def own_redis(settings, tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("No redis-server to start.")
    server = OwnRedis(tmp_path)
    settings.CACHES = {
        "default": {
            "BACKEND": "fmsf_site.core.cache.RedisWithFallbackCache",
            "LOCATION": f"redis://127.0.0.1:{server.port}/0",
            "OPTIONS": {"socket_timeout": 0.5},
        }
    }
    server.start()
    yield server
    server.kill()


@pytest.mark.parametrize("fault", [OwnRedis.kill, OwnRedis.freeze, OwnRedis.fill])
def test_fans_sign_in_and_redeem_and_guessers_are_still_stopped(
    own_redis, fault, api, client, user
):
    def redeem(code):
        return api.post("/api/v1/redemptions/", {"code": code}).status_code

    fault(own_redis)
    assert redeem(new_code()) == 201
    assert [redeem("wrong") for _ in range(11)] == [404] * 10 + [429]
    assert sign_in(client, user.username).wsgi_request.user == user
    client.logout()
    for _ in range(10):
        sign_in(client, user.username, "wrong")
    assert "Too many wrong tries" in sign_in(client, user.username).text


def test_only_one_call_waits_for_a_redis_that_says_nothing(own_redis, monkeypatch):
    own_redis.freeze()
    assert cache.get("anything") is None
    monkeypatch.setattr(redis.Redis, "get", lambda *_: pytest.fail("Redis was asked again."))
    cache.set("anything", 1)
    assert cache.get("anything") == 1


def test_redis_is_used_again_once_it_is_back(own_redis):
    own_redis.kill()
    assert not own_redis.is_in_use()
    own_redis.start()
    assert eventually(own_redis.is_in_use)
