"""The handler behind a real server, with views that wait until the test lets them go."""

import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import uvicorn
from django.contrib.auth.models import Group
from django.core.signals import request_finished, request_started
from django.db import connections

from fmsf_site.accounts.models import User
from fmsf_site.accounts.services.sessions import users_for_sessions
from fmsf_site.core import polling
from fmsf_site.monitoring import metrics
from fmsf_site.server.http_handler import HttpHandler
from fmsf_site.server.request_limits import HttpProtocol
from fmsf_site.server.request_queues import ONLOOKERS_POLL
from tests.support.guests import browser_of
from tests.support.site import PASSWORD, PATIENCE, PLAIN_HTTP, eventually

pytestmark = pytest.mark.django_db(transaction=True)
PAGE = {"Accept": "text/html"}
SIGN_UP = "/accounts/signup/"


class Site:
    """A request whose address ends in `?held` keeps its thread until `gate` is set."""

    def __init__(self):
        self.gate, self.started = threading.Event(), []
        self.phones = ThreadPoolExecutor(10)
        config = uvicorn.Config(
            HttpHandler(), port=0, http=HttpProtocol, lifespan="off", log_config=None
        )
        self.server = uvicorn.Server(config)

    def on_start(self, scope=None, **_):
        if scope:
            self.started.append(scope["path"])
            if scope["query_string"] == b"held":
                self.gate.wait(PATIENCE)

    def ask(self, method, path, **options):
        host, port = self.address
        return httpx.request(method, f"http://{host}:{port}{path}", **PLAIN_HTTP, **options)

    def queue(self, method, path, **options):
        """Send a request, and return its future once the server has it."""
        before = len(self.server.server_state.tasks)
        answer = self.phones.submit(self.ask, method, path, **options)
        self.until_it_has(before + 1)
        return answer

    def until_it_has(self, requests):
        eventually(lambda: len(self.server.server_state.tasks) == requests)

    def hold(self, method, path, threads):
        for number in range(threads):
            self.phones.submit(self.ask, method, f"{path}?held", content=str(number))
        eventually(lambda: self.started.count(path) == threads)


def close_connections(**_):
    connections.close_all()


@pytest.fixture
def site(settings):
    settings.FMSF_QUEUE_LENGTH = 1
    site = Site()
    request_started.connect(site.on_start)
    request_finished.connect(close_connections)
    (thread := threading.Thread(target=site.server.run)).start()
    eventually(lambda: site.server.started)
    site.address = site.server.servers[0].sockets[0].getsockname()
    yield site
    site.gate.set()
    site.phones.shutdown()
    site.server.should_exit = True
    thread.join()
    request_started.disconnect(site.on_start)
    request_finished.disconnect(close_connections)


def hold_the_pages(site):
    for count in range(1, 6):
        site.queue("GET", "/rules/?held")
        eventually(lambda count=count: len(site.started) == count)


def refusals_counted():
    [family] = metrics.requests.collect()
    return sum(each.value for each in family.samples if each.labels["route"] == "busy")


def form(secret="a" * 32, **fields):
    fields = {"csrfmiddlewaretoken": secret, **fields}
    return {"data": fields, "headers": {"Cookie": f"csrftoken={secret}", **PAGE}}


def test_a_request_whose_client_has_gone_is_never_started(site):
    hold_the_pages(site)
    with socket.create_connection(site.address) as line:
        line.sendall(b"GET /play/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
        site.until_it_has(6)
    site.until_it_has(5)
    site.gate.set()
    assert site.ask("GET", "/").status_code == 200
    assert "/play/" not in site.started


@pytest.mark.parametrize(("cookie", "wait"), [("theme=dark", "30.0"), ("sessionid=robin", "5.0")])
def test_a_crowds_poll_gives_way_and_a_player_asks_again_sooner(site, monkeypatch, cookie, wait):
    monkeypatch.setattr(polling, "_timetable", timetable := polling.Timetable(0.01))
    timetable.book(time.monotonic())
    hold_the_pages(site)
    poll = site.ask("GET", "/tournaments/cup/?showing=x", headers={"Cookie": cookie})
    assert (poll.status_code, poll.headers["X-Poll-Interval"]) == (204, wait)
    assert "/tournaments/cup/" not in site.started


@pytest.mark.parametrize(
    ("path", "is_crowded"),
    [("?showing=x", False), ("", True), ("screen/?showing=x", True)],
    ids=["a poll with no crowd", "a whole page", "the big screen"],
)
def test_nothing_else_gives_way(site, monkeypatch, path, is_crowded):
    monkeypatch.setattr(polling, "backlog", lambda: 20 * is_crowded)
    hold_the_pages(site)
    answer = site.queue("GET", f"/tournaments/cup/{path}")
    time.sleep(2 * ONLOOKERS_POLL.patience)
    site.gate.set()
    assert answer.result().status_code == 404


def test_a_full_queue_refuses_each_client_in_its_own_form_and_healthz_answers(site):
    hold_the_pages(site)
    waiting, refused_before = site.queue("GET", "/"), refusals_counted()
    api, poll = site.ask("GET", "/api/v1/cards/"), site.ask("GET", "/play/lists/")
    page = site.ask("GET", "/", headers=PAGE)
    typed = site.ask("POST", "/redeem/", **form(code='<b>"X'))
    foreign = site.ask(
        "POST", "/redeem/", data={"code": "X"}, headers={"Origin": "http://evil.test", **PAGE}
    )
    upload = site.ask("POST", "/redeem/", files={"file": b"x"}, headers=PAGE)
    for answer in (api, poll, page, typed, foreign, upload):
        assert (answer.status_code, answer.headers["Retry-After"]) == (503, "10")
        assert "very busy" in answer.text
    assert refusals_counted() == refused_before + 6
    assert api.json()["error"] == "busy"
    assert "<" not in poll.text
    assert "Try again</a>" in page.text
    assert re.findall(r'name="code" value="(.*?)"', typed.text) == ["&lt;b&gt;&quot;X"]
    assert "frame-ancestors 'none'" in typed.headers["Content-Security-Policy"]
    assert all("<form" not in each.text and "Reload" in each.text for each in (foreign, upload))
    assert site.ask("GET", "/healthz").status_code == 200
    site.gate.set()
    assert waiting.result().status_code == 200


def test_a_second_tap_joins_the_first_and_nobody_else_does(site):
    site.hold("POST", SIGN_UP, threads=2)
    robin = {"username": "Robin", "password1": PASSWORD}
    taps = [site.queue("POST", SIGN_UP, **form(**robin)) for _ in range(2)]
    guess = form(username="Robin", password1="wrong")
    strangers = [guess, form(**robin) | {"headers": {"Cookie": f"csrftoken={'b' * 32}"}}]
    others = [site.queue("POST", SIGN_UP, **each) for each in strangers]
    site.gate.set()
    first, second = [tap.result() for tap in taps]
    assert first.cookies["sessionid"] == second.cookies["sessionid"]
    assert users_for_sessions([first.cookies["sessionid"]]) == [User.objects.get()]
    assert [other.result().cookies.get("sessionid") for other in others] == [None, None]
    assert site.started.count(SIGN_UP) == 2 + 1 + len(strangers)


def test_the_admin_does_not_wait_for_sign_ups(site, admin_user):
    session = browser_of(admin_user).session.session_key
    site.hold("POST", SIGN_UP, threads=2)
    group = form(name="Ushers")
    group["headers"]["Cookie"] += f"; sessionid={session}"
    assert site.ask("POST", "/admin/auth/group/add/", **group).status_code == 302
    assert Group.objects.filter(name="Ushers").exists()


def test_only_whoever_may_import_cards_can_send_a_larger_upload(site, settings, admin_user, user):
    settings.FMSF_MAX_REQUEST_BYTES, settings.FMSF_MAX_IMPORT_BYTES = 1000, 3000

    def is_too_large(sender, size, path="/admin/binder/character/import/"):
        cookie = f"sessionid={browser_of(sender).session.session_key}" if sender else "a=b"
        answer = site.ask("POST", path, content=bytes(size), headers={"Cookie": cookie})
        return answer.status_code == 413

    assert not is_too_large(admin_user, 3000)
    assert is_too_large(admin_user, 3001)
    assert is_too_large(admin_user, 1001, "/admin/binder/event/import/")
    assert is_too_large(user, 1001)
    assert is_too_large(None, 1001)
