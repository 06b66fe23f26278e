"""Forms that were left open while their user signed up or in, in another tab."""

import re

import pytest
from django.test import Client

from binder.models.collections import Copy, Wish
from tests.support.site import PASSWORD

OWN = {"Origin": "http://testserver"}


def token_of(browser, path):
    return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]


def send(browser, path, token, headers=None, **fields):
    return browser.post(path, {"csrfmiddlewaretoken": token, **fields}, headers=headers)


@pytest.fixture
def browser(db):
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def earlier(browser, user):
    """The token of a page from before the browser signed in."""
    token = token_of(browser, "/redeem/")
    send(browser, "/accounts/login/", token, login=user.username, password=PASSWORD)
    return token


@pytest.mark.parametrize("headers", [OWN, None])
def test_a_second_slip_opened_before_signing_up_gives_its_card(browser, mint, headers):
    first, second = mint(), mint()
    tokens = [token_of(browser, f"/r/{code}") for code in (first, second)]
    send(browser, "/redeem/", tokens[0], code=first)
    send(browser, "/accounts/signup/", tokens[0], username="Robin", password1=PASSWORD)
    assert send(browser, "/redeem/", tokens[1], headers, code=second).status_code == 302
    assert Copy.objects.filter(owner__username="Robin").count() == 2


def test_any_form_and_the_api_take_the_earlier_token_from_the_sites_own_pages(
    browser, earlier, card
):
    secret = browser.cookies["csrftoken"].value
    assert send(browser, "/cards/duellist/wish/", earlier, OWN, on="").status_code == 302
    assert Wish.objects.count() == 1
    browser.delete("/api/v1/wishlist/duellist/", headers={**OWN, "X-CSRFToken": earlier})
    assert Wish.objects.count() == 0
    assert browser.cookies["csrftoken"].value == secret


@pytest.mark.parametrize("headers", [None, {"Origin": "null"}, {"Origin": "http://other.test"}])
def test_knowing_the_earlier_token_is_no_use_from_elsewhere(browser, earlier, card, headers):
    assert send(browser, "/cards/duellist/wish/", earlier, headers, on="").status_code == 403


def test_another_site_cannot_redeem_with_the_earlier_token(browser, earlier, mint):
    elsewhere = {"Origin": "http://other.test"}
    assert send(browser, "/redeem/", earlier, elsewhere, code=mint()).status_code == 403


def test_no_other_token_will_do(browser, earlier, mint):
    for token in [token_of(Client(), "/redeem/"), "", "é" * 64]:
        assert send(browser, "/redeem/", token, OWN, code=mint()).status_code == 403
