"""Whatever is sent to the API, its answer is one that the docs describe, and never a 500."""

import itertools
import json
import os
import re
from collections import Counter
from urllib.parse import quote

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application

from tests.support.api_fuzzing import blends, cases_for, other_people, send_and_check
from tests.support.bad_input import AWKWARD, places_in, replaced
from tests.support.schema_checks import assert_described, operations, query_names

DEPTH = int(os.environ.get("FMSF_TEST_FUZZ_DEPTH") or 0)
EXAMPLES = DEPTH or 5
"""For each route, of requests that fit the docs and of requests that do not."""

ROUTES = re.compile(os.environ.get("FMSF_TEST_FUZZ_ROUTES", ""))

IN_AN_ADDRESS = ["0", "-1", str(2**31), str(2**63), "9" * 5000, "²", "٣", "a\0", "{0} %s"]


@pytest.mark.slow
def test_schemathesis_finds_no_fault(calls, undone):
    """For the deep form, see docs/contributing.md."""
    api = schemathesis.openapi.from_wsgi("/api/openapi.json", get_wsgi_application())
    others = itertools.cycle(other_people().items())
    chosen = calls if DEPTH else {call.route: call for call in calls}.values()
    tried, statuses, faults = set(), Counter(), {}

    for call in (call for call in chosen if ROUTES.search(call.route)):
        cases = cases_for(api, call, EXAMPLES)
        for case in [*cases, *blends(cases, call)] if DEPTH else cases:
            for who, token in [("its own caller", call.token), *([next(others)] if DEPTH else [])]:
                tried.add(call.route)
                try:
                    with undone():
                        statuses[send_and_check(case, call.route, token).status_code] += 1
                except (Exception, BaseExceptionGroup) as fault:
                    sent = ascii((case.query, case.body))[:300]
                    faults.setdefault(call.route, f"{call.route} by {who}, {sent}: {fault!a:.900}")

    print(f"{statuses.total()} requests to {len(tried)} routes: {sorted(statuses.items())}")
    assert not faults, "\n".join(faults.values())
    assert tried, "FMSF_TEST_FUZZ_ROUTES matches no route."
    assert tried == set(filter(ROUTES.search, operations()))


@pytest.mark.both_databases
@pytest.mark.slow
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
        for name in query_names(call.route):
            yield (f"?{name}", text), call, f"?{name}={quote(text)}"
    if call.body is not None:
        for path in places_in(call.body):
            for value in AWKWARD:
                body = replaced(call.body, path, value)
                yield (path, json.dumps(value)), call._replace(body=body), ""
