"""Limits on guessing, as two servers behind a proxy keep them between them."""

import httpx
import pytest

from fmsf_site.core.http import client_network
from tests.support.site import PATIENCE, Site


@pytest.mark.parametrize(
    ("address", "network"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:DB8:0:1:2:3:4:5", "2001:db8:0:1::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("", ""),
    ],
)
def test_what_counts_as_one_address(address, network):
    assert client_network(address) == network


def test_guesses_count_across_servers_by_the_address_that_the_proxy_saw(shared_services):
    """Two servers take loopback for their proxy. The third trusts only another machine."""
    trusting = shared_services.start()
    env = trusting.env | {"FORWARDED_ALLOW_IPS": "192.0.2.254"}
    tokens = iter(trusting.make_users(*(f"fan{number}" for number in range(7))))
    with (
        Site(trusting.folder, trusting.env) as twin,
        Site(trusting.folder, env) as wary,
        httpx.Client(trust_env=False, timeout=PATIENCE) as client,
    ):
        pair = [trusting, twin.start("--no-celery")]
        wary.start("--no-celery")

        def guess(server, token, forwarded):
            headers = {"Authorization": f"Token {token}", "X-Forwarded-For": forwarded}
            url = f"{server.url}/api/v1/redemptions/"
            return client.post(url, json={"code": "wrong"}, headers=headers).status_code

        def guesses_allowed(servers, forwarded):
            token = next(tokens)
            statuses = [guess(servers[n % len(servers)], token, forwarded) for n in range(11)]
            assert statuses[-1] == 429
            return statuses.index(429)

        assert guesses_allowed(pair, "2001:db8:0:1::1") == 10
        guesser = next(tokens)
        for number in range(200):  # Neither server alone sees enough to suspect the network.
            guess(pair[number % 2], guesser, f"2001:db8:0:1::{number:x}")

        assert guesses_allowed(pair, "2001:db8:0:1:ffff::1") == 3
        assert guesses_allowed(pair, "2001:db8:0:2::1") == 10
        # A client writes what it likes, and the proxy adds what it saw.
        assert guesses_allowed(pair, "192.0.2.1, 2001:db8:0:1::1") == 3
        assert guesses_allowed(pair, "2001:db8:0:1::1, 192.0.2.1") == 10
        assert guesses_allowed([wary], "2001:db8:0:1::1") == 10
