import io
import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.urls import reverse

from binder.models.cards import Character
from binder.models.events import Event
from fmsf_site.accounts.models import User
from tests.support.site import ROOT
from tournaments.models.leaderboards import Standing


@pytest.fixture
def demo(transactional_db):
    call_command("demo", stdout=io.StringIO())


def test_collections_is_not_a_package():
    assert not (ROOT / "collections" / "__init__.py").exists(), "It would hide Python's own."


def test_every_emblem_is_drawn():
    drawing = ROOT.joinpath(finders.find("art/emblems.svg")).read_text()
    assert set(re.findall(r'<symbol id="(\w+)"', drawing)) == set(Character.Emblem.values)


def test_demo_can_be_run_twice_and_makes_no_account_with_a_password(demo):
    def row_counts():
        return {model: model.objects.count() for model in apps.get_models()}

    before = row_counts()
    call_command("demo", stdout=io.StringIO())
    assert row_counts() == before
    assert Event.objects.filter(slug="demo-faire").exists()
    assert Character.objects.filter(slug="demo-fighter").exists()
    assert Standing.objects.count() == User.objects.count() == 6
    assert not any(user.has_usable_password() or user.is_staff for user in User.objects.all())


def test_every_admin_page_opens(demo, admin_client):
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert admin_client.get(reverse(f"{name}_changelist"), {"q": "a"}).status_code == 200
        assert admin_client.get(reverse(f"{name}_add")).status_code in (200, 403)
        for row in model.objects.all()[:2]:
            assert admin_client.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200


@pytest.mark.parametrize("path", ["/", "/rules/", "/accounts/login/", "/admin/", "/nowhere/"])
def test_pages_carry_a_strict_policy(admin_client, path):
    policy = admin_client.get(path)["Content-Security-Policy"]
    sources = {source for rule in policy.split("; ") for source in rule.split()[1:]}
    assert sources == {"'self'", "'none'"}
    assert "default-src 'none'" in policy


@pytest.mark.parametrize(
    ("request_parts", "status", "error"),
    [
        ({"data": "{oops"}, 400, "parse-error"),
        ({"data": "[" * 50_000}, 400, "parse-error"),
        ({"data": b"\xff\xfe"}, 400, "parse-error"),
        ({"data": '{"code": {}}'}, 400, "invalid"),
        ({"data": '{"code": "%s"}' % ("x" * 300_000)}, 413, "too-large"),
        ({"data": "x", "content_type": "text/plain"}, 415, "unsupported-media-type"),
        (
            {"data": "a=1&" * 1001, "content_type": "application/x-www-form-urlencoded"},
            413,
            "too-large",
        ),
        ({"method": "PUT"}, 405, "method-not-allowed"),
        ({"path": "/api/v1/nothing/"}, 404, "not-found"),
        ({"HTTP_AUTHORIZATION": ""}, 401, "not-authenticated"),
        ({"HTTP_AUTHORIZATION": "Token wrong"}, 401, "authentication-failed"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_every_api_error_has_one_shape(api, request_parts, status, error):
    usual = {"method": "POST", "path": "/api/v1/redemptions/", "content_type": "application/json"}
    answer = api.generic(**usual | request_parts)
    assert (answer.status_code, answer.json()["error"]) == (status, error)
    assert set(answer.json()) == {"error", "detail"}
    assert isinstance(answer.json()["detail"], str)


@pytest.mark.parametrize("path", ["games/match/%00/change/", "games/match/?status__exact=%00"])
def test_a_nul_in_an_address_never_reaches_the_database(admin_client, path):
    assert admin_client.get(f"/admin/{path}").status_code == 404
