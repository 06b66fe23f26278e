import gzip
import subprocess
import sys

from django.core.management import call_command

from fmsf_site.openapi.generating import ROUTES
from tests.support.described import assert_described, operations
from tests.support.site import ROOT


def test_the_schema_is_valid_and_no_route_is_left_out_of_it(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")


def test_nothing_is_described_that_does_not_exist():
    assert set(operations()) == set(ROUTES)


def test_every_route_answers_as_described(calls, undone):
    for call in calls:
        with undone():
            answer = call.send()
            assert answer.status_code < 300, (call, answer.content)
            assert_described(call.route, answer)
            answer = call._replace(token=None).send()
            assert_described(call.route, answer)
            needs_no_login = {} in operations()[call.route]["security"]
            assert (answer.status_code != 401) == needs_no_login, call
    assert {call.route for call in calls} == set(ROUTES), "Add a call to tests/support/calls.py."


def test_swagger_ui_comes_from_the_site_compressed_and_is_not_sent_twice(client):
    assert 'src="/api/docs/ui.js"' in client.get("/api/docs/").text
    script = client.get("/api/docs/ui.js", headers={"Accept-Encoding": "gzip"})
    assert b"SwaggerUIBundle" in gzip.decompress(script.content)
    again = client.get("/api/docs/ui.js", headers={"If-None-Match": script["ETag"]})
    assert again.status_code == 304


def test_the_docs_cost_nothing_until_somebody_reads_them():
    code = "import sys, fmsf_site.asgi, fmsf_site.urls; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert "fmsf_site.openapi.views" in loaded
    for heavy in ["drf_spectacular.openapi", "fmsf_site.openapi.routes"]:
        assert heavy not in loaded
