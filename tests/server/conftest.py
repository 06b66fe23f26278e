import os

import pytest

from tests.support.site import Site


@pytest.fixture
def shared_services(tmp_path):
    """A site on PostgreSQL and Redis, whichever database the other tests run on."""
    postgres_url = os.environ.get("FMSF_TEST_POSTGRES_URL") or os.environ.get("DATABASE_URL", "")
    redis_url = os.environ.get("FMSF_TEST_REDIS_URL") or os.environ.get("REDIS_URL")
    if not (postgres_url.startswith("postgres") and redis_url):
        pytest.skip(
            "No PostgreSQL and Redis. Start both, and set FMSF_TEST_POSTGRES_URL and "
            "FMSF_TEST_REDIS_URL: see docs/contributing.md."
        )
    with Site.fresh(tmp_path, postgres_url, redis_url, migrated=False) as site:
        yield site
