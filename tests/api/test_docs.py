import gzip
import subprocess
import sys

import pytest
from django.core.management import call_command
from rest_framework import fields

from tests.support.schema_checks import assert_described, operations, served_schema
from tests.support.site import ROOT


def test_the_schema_is_valid_and_no_route_is_left_out_of_it(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")


def test_every_route_has_a_summary_a_heading_and_a_described_answer():
    headings = [tag["name"] for tag in served_schema()["tags"]]
    for route, operation in operations().items():
        assert operation.get("summary"), f"Give {route} a docstring."
        assert operation["tags"][0] in headings, f"Add the module of {route} to api_docs.TAGS."
        answers = {code: it for code, it in operation["responses"].items() if code.startswith("2")}
        assert answers, route
        assert all("content" in answer for code, answer in answers.items() if code != "204"), route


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
    assert {call.route for call in calls} == set(operations()), (
        "Add a call to tests/support/api_calls.py."
    )


@pytest.mark.slow
def test_no_field_is_null_because_its_source_does_not_exist(calls, undone, monkeypatch):
    """DRF gives null for a nullable field whose attribute was renamed or mistyped."""
    get_attribute, missing = fields.get_attribute, set()

    def watched(instance, attrs):
        try:
            return get_attribute(instance, attrs)
        except (AttributeError, KeyError) as error:
            if getattr(error, "obj", instance) is not None:
                missing.add(f"{type(instance).__name__}: {'.'.join(attrs)}")
            raise

    monkeypatch.setattr(fields, "get_attribute", watched)
    for call in calls:
        with undone():
            call.send()
    assert not missing


def test_every_route_answers_options(calls, undone):
    for call in {call.route.split()[1]: call for call in calls}.values():
        with undone():
            answer = call._replace(route=f"OPTIONS {call.route.split()[1]}", body=None).send()
        assert answer.status_code == 200, call.route


def test_swagger_ui_comes_from_the_site_compressed_and_is_not_sent_twice(client):
    assert 'src="/api/docs/ui.js"' in client.get("/api/docs/").text
    script = client.get("/api/docs/ui.js", headers={"Accept-Encoding": "gzip"})
    assert b"SwaggerUIBundle" in gzip.decompress(script.content)
    again = client.get("/api/docs/ui.js", headers={"If-None-Match": script["ETag"]})
    assert again.status_code == 304


@pytest.mark.slow
def test_the_schema_is_not_generated_until_somebody_reads_it():
    code = (
        "import fmsf_site.asgi, fmsf_site.urls, fmsf_site.api_docs as docs\n"
        "print(docs._schema_json.cache_info().currsize)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "0\n"
