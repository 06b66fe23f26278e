import os

import pytest

from tests.support.site import Site


@pytest.fixture
def services():
    """The addresses of a PostgreSQL and a Redis, whichever database the other tests run on."""
    postgres_url = os.environ.get("FMSF_TEST_POSTGRES_URL") or os.environ.get("DATABASE_URL", "")
    redis_url = os.environ.get("FMSF_TEST_REDIS_URL") or os.environ.get("REDIS_URL")
    if not (postgres_url.startswith("postgres") and redis_url):
        pytest.skip(
            "No PostgreSQL and Redis. Start both, and set FMSF_TEST_POSTGRES_URL and "
            "FMSF_TEST_REDIS_URL: see docs/contributing.md."
        )
    return postgres_url, redis_url


@pytest.fixture
def shared_services(tmp_path, services):
    with Site.fresh(tmp_path, *services, migrated=False) as site:
        yield site
