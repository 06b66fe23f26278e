import gc
import itertools
import math
import os
import shutil
import uuid
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from hypothesis import settings as hypothesis_settings
from rest_framework.test import APIClient

from binder.models import site_settings
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services.tokens import issue_token, user_for_token
from tests.support.site import PASSWORD, SQLITE, Site, schema_template

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # Or each full collection walks through every module and test.


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Begin with a copy of the tables, so that `migrate` has only its last touches to add."""
    test_database = connection.settings_dict["TEST"]
    if connection.vendor == "sqlite":
        shutil.copy(schema_template(SQLITE), test_database["NAME"])
    else:
        test_database["TEMPLATE"] = schema_template(os.environ["DATABASE_URL"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Django would delete the copied file. It goes with its temporary folder instead."""
    return connection.vendor == "sqlite"


@pytest.fixture(autouse=True)
def own_cache(settings):
    """Clearing the cache instead would flush somebody's whole Redis."""
    settings.CACHES = {"default": {**settings.CACHES["default"], "KEY_PREFIX": uuid.uuid4().hex}}


@pytest.fixture(autouse=True)
def default_site_settings(monkeypatch):
    """Begin with the defaults, read again only after a save, so that counts of queries hold."""
    copy = site_settings._Copy(site_settings.SiteSettings(), saves=0, read_at=0)
    monkeypatch.setattr(site_settings, "_memory", site_settings._Memory(copy))
    monkeypatch.setattr(site_settings, "KEPT_SECONDS", math.inf)


@pytest.fixture
def set_site(db):
    """Change the owner's settings, as in `set_site(name="The Rusty Blades")`."""

    def change(**fields):
        site_settings.SiteSettings.objects.update_or_create(defaults=fields)
        return site_settings.current_site()

    return change


@pytest.fixture
def make_user(db):
    numbers = itertools.count(1)

    def make(name=None, **fields):
        return User.objects.create_user(name or f"fan{next(numbers)}", password=PASSWORD, **fields)

    return make


@pytest.fixture
def user(make_user):
    return make_user()


@pytest.fixture
def api_as():
    def client_for(user):
        token = issue_token(user=user)
        user_for_token(token)  # Noting its first use would be one query more for the first request.
        return APIClient(headers={"Authorization": f"Token {token}"})

    return client_for


@pytest.fixture
def api(api_as, user):
    return api_as(user)


@pytest.fixture
def clock(monkeypatch):
    """Django's clock, standing still until a test moves it."""

    class Clock:
        now = timezone.now()

        def tick(self, seconds):
            self.now += timedelta(seconds=seconds)

    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def new_site(tmp_path):
    """A site that has its tables, and has never been started."""
    with Site.fresh(tmp_path) as site:
        yield site


@pytest.fixture
def empty_site(tmp_path):
    """A site as it is just after installing, with no tables."""
    with Site.fresh(tmp_path, migrated=False) as site:
        yield site
