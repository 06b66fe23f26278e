import io
import json
import logging

import pytest
import redis
from django.db import OperationalError
from django.test import Client

from fmsf_site.accounts.services.tokens import issue_token
from fmsf_site.monitoring.logs import JsonFormatter, OutageFilter, PlainFormatter
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db
logger = logging.getLogger(__name__)


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO, "fmsf_site")
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(JsonFormatter())
    handler.addFilter(OutageFilter())
    logging.root.addHandler(handler)
    yield handler
    logging.root.removeHandler(handler)


def lines(log):
    return [json.loads(line) for line in log.stream.getvalue().splitlines()]


def test_a_request_is_one_line_under_the_id_that_its_answer_carries(client, log):
    answers = [client.get(path) for path in ("/", "/healthz", "/nowhere/")]
    home, missing = lines(log)
    assert (home["method"], home["route"], home["status"]) == ("GET", "home", 200)
    assert home["duration_ms"] > 0
    assert home["request_id"] == answers[0]["X-Request-ID"] != missing["request_id"]
    assert (missing["route"], missing["status"]) == ("unknown", 404)


def test_nothing_that_a_visitor_sends_is_logged(client, log, user):
    token = issue_token(user=user)
    client.get("/r/hush")
    client.get("/setup/hush/?next=hush", headers={"Referer": "http://testserver/r/hush"})
    client.get("/accounts/password/reset/key/1-hush/")
    client.get("/hush")
    client.post("/accounts/login/", {"login": "hush", "password": PASSWORD})
    client.post("/api/v1/redemptions/", {"code": "hush"}, HTTP_AUTHORIZATION=f"Token {token}")
    assert len(lines(log)) == 6
    assert not any(secret in log.stream.getvalue() for secret in ("hush", PASSWORD, token))


@pytest.mark.parametrize("formatter", [JsonFormatter, PlainFormatter])
def test_a_failing_page_is_logged_by_its_route(log, monkeypatch, formatter):
    monkeypatch.setattr("fmsf_site.accounts.services.owners.is_invited", lambda token: 1 / 0)
    log.setFormatter(formatter())
    secret = "hush hush é"
    assert Client(raise_request_exception=False).get(f"/setup/{secret}/").status_code == 500
    text = log.stream.getvalue()
    assert "Internal Server Error: owner-setup" in text
    assert "ZeroDivisionError" in text
    assert "hush" not in text
    if formatter is JsonFormatter:
        error, request = lines(log)
        assert error["request_id"] == request["request_id"]


@pytest.mark.parametrize("formatter", [JsonFormatter, PlainFormatter])
@pytest.mark.parametrize(
    ("quoted", "secret"),
    [
        ("No code JTWM-T524-3WYZ", "T524"),
        ("No code 'JTWMT5243WYZ'", "T524"),
        ("JTWM-T524-3WYZ-88QP is wrong", "88QP"),
        ("Cannot open https://cards.example.org/r/hush", "hush"),
        ("Cannot open '/accounts/password/reset/key/1-hush/'", "hush"),
        ("Cannot open /accounts/move/hush.hush/", "hush"),
        ("Cannot reach redis://:hush@redis:6379/0", "hush"),
        ("duplicate key\nDETAIL:  Key (text)=(hush) already exists.", "hush"),
    ],
)
def test_a_secret_that_an_error_quotes_is_hidden(log, formatter, quoted, secret):
    log.setFormatter(formatter())
    logger.error("It failed: %s", quoted, exc_info=ValueError(quoted))
    assert secret not in log.stream.getvalue()
    assert log.stream.getvalue().count("[hidden]") == 2


@pytest.mark.parametrize("outage", [OperationalError, redis.ConnectionError, redis.TimeoutError])
def test_an_outage_is_logged_in_one_line_with_its_cause(log, outage):
    error = RuntimeError("Whatever it led to")
    error.__context__ = outage("It is 100% gone.\nIs the server running?")
    logger.error("A task failed: %s\n%s", "sweep", "its stack", exc_info=error)
    [line] = lines(log)
    assert line["message"] == "A task failed: sweep (It is 100% gone.)"
    assert "exception" not in line


def test_a_page_that_meets_an_outage_is_logged_by_its_route(log, monkeypatch):
    def fail(token):
        raise OperationalError("The disk is 100% full.")

    monkeypatch.setattr("fmsf_site.accounts.services.owners.is_invited", fail)
    assert Client(raise_request_exception=False).get("/setup/hush/").status_code == 503
    assert lines(log)[0]["message"].endswith(": owner-setup (The disk is 100% full.)")
    assert "hush" not in log.stream.getvalue()
