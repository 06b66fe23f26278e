"""Ten times the data takes the same number of queries. bench/growth.py measures the time."""

import pytest
from django.db import connection, transaction
from django.test import Client

from bench.large_site import pages
from bench.large_site.fill import fill

SMALL = 20


def queries_at(size):
    """For each page that answers, on its second visit."""
    counts, asked = {}, []

    def note(execute, *query):
        asked.append(query)
        return execute(*query)

    with transaction.atomic():
        viewer, keys = fill(size)
        (browser := Client()).force_login(viewer)
        for name, address in pages.addresses(keys).items():
            status = browser.get(address).status_code
            assert status != 404 or name == address, f"The sample for {name} leads nowhere."
            if status == 200:
                asked.clear()
                with connection.execute_wrapper(note):
                    browser.get(address)
                counts[name] = len(asked)
        transaction.set_rollback(True)
    return counts


def test_every_route_has_a_sample_or_an_excuse():
    advice = "Add a line to SAMPLES or to NOT_VISITED, in bench/large_site/pages.py."
    assert pages.routes_without_a_sample() == [], advice


@pytest.mark.both_databases
@pytest.mark.slow
@pytest.mark.django_db
def test_ten_times_the_data_takes_the_same_number_of_queries(clock):
    few, many = queries_at(SMALL), queries_at(10 * SMALL)
    assert {"/", "/api/v1/binder/", "/admin/binder/code/", *pages.VARIANTS} <= set(few)
    grown = {name: (few[name], many.get(name)) for name in few if few[name] != many.get(name)}
    assert grown == {}
