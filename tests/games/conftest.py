import pytest


@pytest.fixture
def players(make_user):
    return [make_user() for _ in range(3)]
