"""Every route and admin action, as everybody. routes.txt says who gets through."""

import re
from collections import defaultdict
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from django.contrib import admin
from django.db import transaction
from django.test import override_settings
from django.urls import URLResolver, get_resolver, resolve, reverse
from django.utils import timezone

from tests.security import world
from tests.security.attempts import Browsers
from tests.security.route_table import PEOPLE, REQUESTS, Row, people_in
from tests.support.shared_rows import settle_shared_rows
from tournaments.models.entrants import Entrant

pytestmark = pytest.mark.django_db

METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
WRITTEN_BY_READING = {"binder_deed", "tournaments_claim"}
"""The log notes a download of codes, and a claim code is made when it is first shown."""
SECRETS = {
    "fans_email": "fan owner",
    "walk_ups_email": "organizer owner",
    "walk_ups_surname": "organizer owner",
    "future_entrant": "organizer owner",
    "deck_name": "fan",
    "unsaved_code": "fan",
    "printed_code": "owner",
    "sign": "organizer owner",
    "token_name": "fan owner",
    "tokens_secret": "nobody",
    "tokens_digest": "nobody",
    "password_hash": "nobody",
}
"""Things in the world, and the only people whom any answer may tell."""


@pytest.fixture(scope="module")
def things(django_db_setup, django_db_blocker):
    # With no cache, one row's wrong guesses do not count against the next.
    no_cache = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
    # The world's passwords were typed, and its app's code was read, before the first row.
    lasting = {"ACCOUNT_REAUTHENTICATION_TIMEOUT": 24 * 60 * 60, "MFA_TOTP_TOLERANCE": 120}
    with (
        django_db_blocker.unblock(),
        transaction.atomic(),
        override_settings(CACHES=no_cache, **lasting),
        pytest.MonkeyPatch.context() as patch,
    ):
        now = timezone.now()
        patch.setattr(timezone, "now", lambda: now)
        made = world.build() | name_the_walk_ups()
        settle_shared_rows()
        yield made
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def browsers(things):
    return Browsers(things["sessions"])


@pytest.fixture(scope="module")
def rows_by_route(things):
    rows = defaultdict(list)
    for row in REQUESTS:
        row = row.filled_in(things)
        rows[route_of(row.address)].append(row)
    return rows


def name_the_walk_ups():
    """The event `cup` is under way, and `later` has yet to start."""
    Entrant.objects.filter(tournament__slug="cup", user=None).update(name="Ada Quillfeather")
    Entrant.objects.filter(tournament__slug="later", claim=None).update(name="Zenobia")
    return {"walk_ups_surname": "Quillfeather", "future_entrant": "Zenobia"}


def route_of(address):
    return resolve(urlsplit(address).path).route.removeprefix("^")


def every_route(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from every_route(entry.url_patterns, route)
        else:
            yield route, entry.callback


def forms_on(response, address):
    """Where the page's forms are posted."""
    for tag in re.findall(rb'<form [^>]*method="post"[^>]*>', response.content):
        action = re.search(rb' action="([^"]*)"', tag)
        yield urljoin(address, action[1].decode() if action else "")


@pytest.mark.slow
@pytest.mark.parametrize("row", REQUESTS, ids=str)
def test_only_those_named_get_through(row, things, browsers, rows_by_route):
    row = browsers.completed(row.filled_in(things))
    outcomes = {person: browsers.attempt(row, person) for person in PEOPLE}
    answers = {person: outcome.response.status_code for person, outcome in outcomes.items()}
    assert [person for person in PEOPLE if outcomes[person].got_through(row)] == row.allowed, (
        answers
    )

    for person, (response, changed) in outcomes.items():
        assert response.status_code < 500, person
        if person not in row.allowed:
            assert not changed, f"The {person} was refused, and yet changed something."
        elif row.verb in ("GET", "ASK"):
            assert changed <= WRITTEN_BY_READING
        for secret, keepers in SECRETS.items():
            if person not in people_in(keepers) and things[secret] not in row.address + row.body:
                assert things[secret].encode() not in response.content, f"{person} saw {secret}"
        for target in forms_on(response, row.address):
            methods = {other.method for other in rows_by_route[route_of(target)]}
            assert "POST" in methods, f"This page posts to {target}, which has no such row."

    if row.method != "GET" and row.allowed:
        forged = browsers.attempt(row, row.allowed[-1], from_another_site=True)
        assert (forged.response.status_code, forged.changed) in [(401, set()), (403, set())]


@pytest.mark.parametrize(
    "address",
    [
        *(f"/tournaments/cup/?tab={tab}" for tab in ["tables", "standings", "players&q=ada"]),
        *(f"/tournaments/cup/export/{form}/" for form in ["record", "csv", "tables"]),
        *(f"/api/v1/tournaments/cup/{it}/" for it in ["entrants", "tables", "standings", "record"]),
    ],
)
def test_the_surname_is_there_to_be_leaked(address, things, browsers):
    """The control for the sweep of secrets, with the variants that have no row of their own."""
    row, surname = Row("GET", address, []), things["walk_ups_surname"]
    assert surname in browsers.attempt(row, "organizer").response.text
    shown = browsers.attempt(row, "visitor").response.text
    assert ("Ada Q." in shown, surname in shown) == (True, False)


@pytest.mark.slow
def test_a_page_does_nothing_for_a_method_without_a_row(browsers, rows_by_route):
    """Pages tell only POST from the other methods, so PUT stands for PATCH and DELETE too."""
    faults = []
    for route, rows in rows_by_route.items():
        if not rows or route.startswith("api/"):
            continue
        likeliest = (rows[0].allowed or PEOPLE)[-1]
        for method in {"GET", "POST", "PUT"} - {row.method for row in rows}:
            row = Row(method, rows[0].address, [])
            for person in {"visitor", likeliest}:
                response, changed = browsers.attempt(row, person)
                is_shown = method == "GET" and response.status_code < 300
                if is_shown or changed - WRITTEN_BY_READING or response.status_code >= 500:
                    faults.append(f"{row}, as the {person}: {response.status_code} {changed}")
    assert not faults


def test_every_route_has_a_row_and_so_has_every_method_of_the_api(rows_by_route):
    missing = []
    for route, view in every_route(get_resolver().url_patterns):
        tried = {row.method for row in rows_by_route[route]}
        if not tried:
            missing.append(route)
        elif api := getattr(view, "cls", None):
            taken = set(METHODS) & set(api(**view.initkwargs).allowed_methods)
            missing += [f"{method} {route}" for method in taken - tried]
    assert not missing, "Add these to tests/security/routes.txt."


def test_no_row_is_left_from_a_route_that_has_gone(rows_by_route):
    """Any other such row fails to resolve. The admin has a route that takes all addresses."""
    assert [row.address for row in rows_by_route[route_of("/admin/elsewhere")]] == [
        "/admin/elsewhere"
    ]


def test_the_rows_have_exactly_the_admins_actions():
    offered = {
        (reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"), name)
        for model, page in admin.site._registry.items()
        if page.actions is not None
        for _, name, _ in page._get_base_actions()
    }
    tried = {
        (row.address, name) for row in REQUESTS for name in parse_qs(row.body).get("action", [])
    }
    assert tried == offered


@pytest.mark.both_databases
@pytest.mark.parametrize("key", ["x", "%00", "²", "9" * 5000], ids=lambda key: key[:3])
def test_every_action_refuses_a_selection_that_is_no_id(browsers, key):
    rows = [row for row in REQUESTS if "_selected_action" in row.body and row.allowed]
    assert rows
    for row in rows:
        spoilt = row._replace(body=re.sub(r"(?<=_selected_action=)[^&]+", key, row.body))
        response, changed = browsers.attempt(spoilt, "owner")
        assert (response.status_code, changed) == (400, set()), row
