"""When a write fails, the user is told, nothing is shown as done, and later it simply works."""

import html
import re
from functools import partial

import httpx
import pytest

from fmsf_site.core.outages import NOT_SAVED, NOT_SHOWN
from tests.support import write_failures
from tests.support.own_services import Postgres
from tests.support.races import at_once
from tests.support.site import PASSWORD, PATIENCE, eventually
from tests.support.sockets import open_match, play, seated

pytestmark = pytest.mark.own_services

CSRF = "x" * 32


@pytest.fixture(scope="module")
def on_sqlite(tmp_path_factory):
    with write_failures.site_on("", tmp_path_factory.mktemp("sqlite")) as site:
        yield site.start()


@pytest.fixture(scope="module")
def on_postgres(tmp_path_factory):
    folder = tmp_path_factory.mktemp("postgres")
    with Postgres(folder) as postgres, write_failures.site_on(postgres.url, folder) as site:
        postgres.start().wait_until_ready()
        yield site.start(), postgres


@pytest.fixture(params=["full_disk", "read_only", "stopped"])
def site_and_failure(request):
    if request.param == "full_disk":
        site = victim = request.getfixturevalue("on_sqlite")
    else:
        site, victim = request.getfixturevalue("on_postgres")
    return site, partial(getattr(write_failures, request.param), victim)


def browser_of(site, session=None):
    cookies = {"csrftoken": CSRF} | ({"sessionid": session} if session else {})
    return httpx.Client(base_url=site.url, cookies=cookies, trust_env=False, timeout=PATIENCE)


def send_form(browser, path, headers=None, **fields):
    return browser.post(path, data={"csrfmiddlewaretoken": CSRF, **fields}, headers=headers)


def kept_fields(answer):
    fields = re.findall(r'<input type="hidden" name="(.*?)" value="(.*?)">', answer.text)
    return {html.unescape(name): html.unescape(value) for name, value in fields}


def test_everybody_is_told_and_can_try_again(site_and_failure):
    site, failure = site_and_failure
    props = write_failures.furnish(site)
    token, card_set = props.tokens[0], {"name": '"><b>Rogues', "slug": props.name}
    with browser_of(site, props.session) as owner, browser_of(site) as visitor:
        attempts = [
            lambda: site.post("redemptions/", token, code=props.codes[0]),
            lambda: send_form(owner, "/redeem/", code=props.codes[1]),
            lambda: send_form(owner, "/admin/binder/cardset/add/", **card_set),
            lambda: send_form(
                owner, props.entrants, {"HX-Request": "true"}, do=f"in {props.entrant}"
            ),
            lambda: send_form(visitor, "/accounts/login/", login=props.name, password=PASSWORD),
        ]
        with failure():
            api, page, admin, htmx, sign_in = answers = at_once(*attempts)

        for answer in answers:
            assert (answer.status_code, answer.headers["Retry-After"]) == (503, "10"), answer.url
            assert NOT_SAVED in answer.text
        assert api.json() == {"error": "unavailable", "detail": NOT_SAVED}
        assert htmx.text == NOT_SAVED
        assert kept_fields(page) == {"csrfmiddlewaretoken": CSRF, "code": props.codes[1]}
        assert kept_fields(admin) == {"csrfmiddlewaretoken": CSRF, **card_set}
        assert PASSWORD not in sign_in.text

        eventually(lambda: site.get("/healthz").is_success)
        sets = owner.get("/admin/binder/cardset/").raise_for_status().text
        assert "successfully" not in sets
        assert props.name not in sets.partition('id="content"')[2]
        assert owner.get("/api/v1/binder/").json()["results"] == []
        assert [attempt().status_code for attempt in attempts] == [201, 302, 302, 302, 302]
        assert [card["count"] for card in owner.get("/api/v1/binder/").json()["results"]] == [2]


def test_a_move_that_cannot_be_stored_is_refused_and_shown_to_nobody(site_and_failure):
    site, failure = site_and_failure
    tokens = write_failures.furnish(site).tokens
    with seated(site, open_match(site, tokens), tokens) as players:
        mover = next(player for player in players if player.view["seat"] in player.view["awaited"])
        with failure():
            mover.send(mover.view["moves"][0])
            assert "could not store your move" in mover.receive("refused")["reason"]
        eventually(lambda: site.get("/healthz").is_success)
        for player in players:
            player.ping()
            assert player.view["seq"] == 0
        assert play(players, moves=2)["seq"] >= 2


def test_on_a_full_disk_a_guest_can_look_around_and_an_upload_is_refused(on_sqlite):
    site = on_sqlite
    with browser_of(site) as guest:
        send_form(guest, "/learn/")
        site.shell("User.objects.filter(is_guest=True).update(last_login='2020-01-01 00:00Z')")
        with write_failures.full_disk(site):
            assert guest.get("/binder/").status_code == 200
            upload = guest.post("/binder/import/", files={"file": b"x" * 8_000_000})
    assert (upload.status_code, upload.text) == (503, NOT_SAVED)


def test_with_no_database_a_page_says_so(on_postgres):
    site, postgres = on_postgres
    with write_failures.stopped(postgres):
        answer = site.get("/")
    assert answer.status_code == 503
    assert NOT_SHOWN in answer.text
    eventually(lambda: site.get("/").is_success)
