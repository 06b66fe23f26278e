"""Whatever is sent to the API, its answer is one that the docs describe, and never a 500."""

import json
from urllib.parse import quote

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.described import assert_described, operations
from tests.support.junk import AWKWARD, places_in, replaced

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = 5
"""For each route, of requests that fit the docs and of requests that do not."""

IN_AN_ADDRESS = ["0", "-1", str(2**31), str(2**63), "9" * 5000, "²", "٣", "a\0", "{0} %s"]


@pytest.mark.own_services
def test_schemathesis_finds_no_fault(calls, undone):
    """Ids are those of real things, since made-up ones would get no further than a 404."""
    api = schemathesis.openapi.from_wsgi("/api/openapi.json", get_wsgi_application())
    tried = set()

    def try_out(call, mode):
        method, path = call.route.split()
        # In this process nothing would unpack a compressed answer.
        headers = {"Authorization": f"Token {call.token}", "Accept-Encoding": "identity"}

        @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
        @given(api[f"/api/v1/{path}"][method].as_strategy(mode, path_parameters=call.ids))
        def send(case):
            with undone():
                case.call_and_validate(headers=headers, checks=CHECKS)
            tried.add(call.route)

        send()

    for call in {call.route: call for call in calls}.values():
        try_out(call, GenerationMode.POSITIVE)
        if call.body or _query_names(call):
            try_out(call, GenerationMode.NEGATIVE)
    assert tried == set(operations())


def test_an_awkward_value_anywhere_in_a_good_call_is_taken_or_refused(calls, undone):
    """Values that databases and encoders trip over, which schemathesis seldom hits upon."""
    seen, faults = set(), []
    for call in calls:
        for place, changed, query in _spoilt(call):
            if (call.route, place) in seen:
                continue
            seen.add((call.route, place))
            try:
                with undone():
                    answer = changed.send(query)
                    assert_described(call.route, answer)
            except Exception as fault:
                faults.append(f"{call.route} {ascii(place)[:80]}: {ascii(fault)[:200]}")
    assert not faults, "\n".join(faults)


def _spoilt(call):
    """What is put where, the call with that change, and its query string."""
    for text in IN_AN_ADDRESS:
        for name in call.ids:
            yield (name, text), call._replace(ids=call.ids | {name: quote(text)}), ""
        for name in _query_names(call):
            yield (f"?{name}", text), call, f"?{name}={quote(text)}"
    if call.body is not None:
        for path in places_in(call.body):
            for value in AWKWARD:
                body = replaced(call.body, path, value)
                yield (path, json.dumps(value)), call._replace(body=body), ""


def _query_names(call):
    parameters = operations()[call.route].get("parameters", [])
    return [each["name"] for each in parameters if each["in"] == "query"]
