import math

import pytest
from django.db import OperationalError, connection
from prometheus_client.parser import text_string_to_metric_families

from fmsf_site.monitoring import tasks

pytestmark = pytest.mark.django_db
TOKEN = "a-token-for-the-metrics"


@pytest.fixture
def scrape(client, settings):
    settings.FMSF_METRICS_TOKEN = TOKEN

    def read():
        page = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
        return {
            " ".join([sample.name, *sample.labels.values()]): sample.value
            for family in text_string_to_metric_families(page.text)
            for sample in family.samples
        }

    return read


@pytest.mark.parametrize("token", ["", TOKEN])
@pytest.mark.parametrize("given", ["", "Bearer ", "Bearer wrong", "Bearer é", TOKEN])
def test_a_wrong_token_is_refused(client, settings, token, given):
    settings.FMSF_METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": given}).status_code == 403


def test_of_those_signed_in_only_the_owner_may_read(client, admin_client, make_user):
    client.force_login(make_user(is_staff=True))
    assert client.get("/metrics").status_code == 403
    assert "fmsf_sockets" in admin_client.get("/metrics").text


def test_requests_are_counted_by_route_so_that_no_visitor_can_add_a_series(client, scrape):
    before = scrape()
    for path in ("/", "/", "/hush-1", "/hush-2", "/hush-3"):
        client.get(path)
    after = scrape()
    for name, more in {
        "fmsf_requests_total home 200": 2,
        "fmsf_request_seconds_count home": 2,
        "fmsf_requests_total unknown 404": 3,
    }.items():
        assert after[name] - before.get(name, 0) == more
    assert "hush" not in str(after)


def test_beat_is_heard_when_it_sends_and_a_worker_when_it_runs(scrape):
    def heard():
        return [scrape()[f"fmsf_{part}_age_seconds"] < math.inf for part in ("beat", "worker")]

    assert heard() == [False, False]
    tasks.heartbeat.delay()
    assert heard() == [True, False]
    tasks.heartbeat()
    assert heard() == [True, True]


def test_without_the_database_the_rest_is_still_given(scrape):
    def fail(*_):
        raise OperationalError

    with connection.execute_wrapper(fail):
        figures = scrape()
    assert math.isnan(figures["fmsf_overdue_matches"])
    assert figures["fmsf_disk_free_bytes"] > 0
