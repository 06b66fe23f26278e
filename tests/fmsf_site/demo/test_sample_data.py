import io

import pytest
from django.apps import apps
from django.contrib import admin
from django.core.management import call_command
from django.urls import reverse

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.site_settings import SiteSettings
from fmsf_site.accounts.models import User
from tournaments.models.leaderboards import Standing

pytestmark = pytest.mark.slow


@pytest.fixture
def demo(transactional_db):
    call_command("demo", stdout=io.StringIO())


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
        if model is SiteSettings:  # That address is its only page.
            continue
        assert admin_client.get(reverse(f"{name}_add")).status_code in (200, 403)
        for row in model.objects.all()[:2]:
            assert admin_client.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200
