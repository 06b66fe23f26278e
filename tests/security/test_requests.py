"""Requests that are too large, too slow or too many."""

import json
import socket
import threading
from http.client import HTTPResponse

import httpx
import pytest
import uvicorn
from django.test import Client

from fmsf_site.accounts.models import User
from fmsf_site.server.http_handler import HttpHandler
from fmsf_site.server.request_limits import HttpProtocol
from tests.support.files import upload
from tests.support.guests import sign_up
from tests.support.site import PATIENCE, eventually

HEAD = b"POST /api/v1/redemptions/ HTTP/1.1\r\nHost: localhost\r\n"
JAVAS_OFFER = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEAAEAA\r\n"


@pytest.fixture
def phone(settings):
    """A connection to the site's pages, served from this process so that settings reach them."""
    config = uvicorn.Config(
        HttpHandler(), port=0, http=HttpProtocol, lifespan="off", log_config=None
    )
    server = uvicorn.Server(config)
    (thread := threading.Thread(target=server.run)).start()
    eventually(lambda: server.started)
    lines = []

    def call():
        lines.append(socket.create_connection(server.servers[0].sockets[0].getsockname(), PATIENCE))
        return lines[-1]

    yield call
    for line in lines:
        line.close()
    server.should_exit = True
    thread.join()


def heard(line, words):
    answer = b""
    while words not in answer:
        more = line.recv(4096)
        assert more, answer
        answer += more
    return answer


@pytest.mark.parametrize(
    "start", [b"GET /", HEAD + b"Cookie: ", HEAD + b"Transfer-Encoding: chunked\r\n\r\n0\r\nX: "]
)
def test_an_endless_address_header_or_trailer_is_cut_off(phone, settings, start):
    settings.FMSF_MAX_HEAD_BYTES = 2048
    (line := phone()).sendall(start + b"a" * 5000)
    assert heard(line, b"at most 2 KB").startswith(b"HTTP/1.1 431")


def test_the_real_server_has_that_limit_and_counts_no_body_towards_it(new_site):
    site = new_site.start()
    assert site.get("/healthz", headers={"Cookie": "a" * 60_000}).status_code == 200
    assert site.get("/healthz", headers={"Cookie": "a" * 66_000}).status_code == 431
    with httpx.Client(base_url=site.url, trust_env=False, timeout=PATIENCE) as browser:
        for _ in range(3):
            assert browser.post("/api/v1/trades/", content=bytes(200_000)).status_code == 401


@pytest.mark.parametrize("sent", [b"", HEAD])
def test_a_connection_that_never_finishes_asking_is_closed(phone, settings, sent):
    settings.FMSF_REQUEST_IDLE_TIMEOUT = 0.2
    (line := phone()).sendall(sent)
    assert line.recv(4096) == b""


@pytest.mark.parametrize("limit", ["FMSF_REQUEST_IDLE_TIMEOUT", "FMSF_REQUEST_TIMEOUT"])
def test_a_body_that_stalls_or_takes_too_long_is_refused(phone, settings, limit):
    setattr(settings, limit, 1)
    (line := phone()).sendall(HEAD + b"Content-Length: 9\r\n\r\n{")
    assert heard(line, b'"error": "too-slow"').startswith(b"HTTP/1.1 408")


def test_a_static_file_that_does_not_exist_is_not_found(phone):
    (line := phone()).sendall(b"GET /static/nothing.js HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert heard(line, b"\r\n").startswith(b"HTTP/1.1 404")


@pytest.mark.django_db
def test_sign_ups_from_one_address_are_limited_and_mistakes_do_not_count(settings):
    settings.FMSF_SIGN_UPS_AN_HOUR_PER_ADDRESS = 2
    for name in ["Robin", "Robin?", "", "Marian", "Tuck"]:
        answer = sign_up(Client(), name)
    assert "Too many have signed up from your network" in answer.text
    sign_up(Client(REMOTE_ADDR="192.0.2.1"), "John")
    assert {user.username for user in User.objects.all()} == {"Robin", "Marian", "John"}


def test_an_upload_of_many_files_is_refused(client, user):
    client.force_login(user)
    files = [upload("card\nqueen") for _ in range(6)]
    assert client.post("/binder/import/", {"file": files[:1]}).status_code == 200
    assert client.post("/binder/import/", {"file": files}).status_code == 400


@pytest.mark.both_databases
@pytest.mark.parametrize("page", ["0", "-1", "9" * 19, "9" * 5000, "1e9"])
def test_a_page_number_of_any_size_gets_a_page_or_is_not_found(client, api, user, page):
    client.force_login(user)
    for path in ["/tournaments/", "/leaderboard/", f"/players/{user.pk}/"]:
        assert client.get(path, {"page": page}).status_code == 200
    for path in ["binder/", "tournaments/", f"players/{user.pk}/matches/"]:
        assert api.get(f"/api/v1/{path}", {"page": page}).status_code == 404


def framed(body, how):
    if how == "chunked":
        return b"Transfer-Encoding: chunked\r\n\r\n", b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
    return b"Content-Length: %d\r\n\r\n" % len(body), body


@pytest.mark.parametrize("how", ["with its length", "chunked"])
@pytest.mark.parametrize("offer", [b"", JAVAS_OFFER], ids=["plain", "h2c"])
def test_a_body_arrives_however_it_is_framed_and_whatever_upgrade_is_offered(new_site, offer, how):
    [token] = new_site.make_users("Robin")
    site = new_site.start()
    greeting = site.output
    head = b"POST /api/v1/matches/ HTTP/1.1\r\nHost: localhost\r\n" + offer
    head += f"Authorization: Token {token}\r\nContent-Type: application/json\r\n".encode()
    with socket.create_connection(("127.0.0.1", site.port), PATIENCE) as line:
        for seats in (3, 4):
            framing, body = framed(b'{"game":"fmsf","seats":%d}' % seats, how)
            line.sendall(head + framing)
            line.sendall(body)
            answer = HTTPResponse(line)
            answer.begin()
            assert (answer.status, json.load(answer)["seats"]) == (201, seats)
    assert site.output == greeting
