import pytest

from tests.support.site import Site, shared_service_urls


@pytest.fixture(scope="session")
def services():
    """The addresses of a PostgreSQL and a Redis, whichever database the other tests run on."""
    return shared_service_urls()


@pytest.fixture
def shared_services(tmp_path, services):
    with Site.fresh(tmp_path, *services) as site:
        yield site
