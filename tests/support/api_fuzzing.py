"""Requests that schemathesis makes up from the API's docs, and the people who send them."""

from django.http import HttpResponse
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.accounts.services.tokens import issue_token
from tests.support.api_calls import Caller
from tests.support.schema_checks import assert_described, query_names
from tournaments.services import permissions

_CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def cases_for(api, call, examples):
    """Up to so many that fit the docs, and as many that do not.

    Ids are those of real things, since made-up ones would get no further than a 404.
    """
    method, path = call.route.split()
    operation, cases = api[f"/api/v1/{path}"][method], []

    def collect(mode):
        @settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=HealthCheck)
        @given(operation.as_strategy(mode, path_parameters=call.ids))
        def keep(case):
            cases.append(case)

        keep()

    collect(GenerationMode.POSITIVE)
    if call.body or query_names(call.route):
        collect(GenerationMode.NEGATIVE)
    return cases


def blends(cases, call):
    """The good call with one field made up, which gets further than a body that is all made up."""
    for number, case in enumerate(cases):
        if call.body and case.body and isinstance(case.body, dict):
            field = list(case.body)[number % len(case.body)]
            body = call.body | {field: case.body[field]}
            yield case.operation.Case(path_parameters=call.ids, body=body)


def other_people():
    """The token of each kind of user, none of whom has a part in the good calls."""
    owner, organizer = Caller("Oswin", is_staff=True, is_superuser=True), Caller("Orla")
    permissions.appoint(user_id=owner.pk, player_id=organizer.pk)
    return {
        "a visitor": None,
        "a guest": issue_token(user=make_guest()),
        "another fan": Caller("Fenn").token,
        "an organizer": organizer.token,
        "an owner": owner.token,
    }


def send_and_check(case, route, token):
    # In this process nothing would unpack a compressed answer.
    headers = {"Accept-Encoding": "identity", "Authorization": f"Token {token}" if token else ""}
    answer = case.call_and_validate(headers=headers, checks=_CHECKS)
    [media_type] = answer.headers.get("content-type", [""])
    assert_described(route, HttpResponse(answer.content, media_type, answer.status_code))
    return answer
