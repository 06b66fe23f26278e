"""Moving a guest's binder to another browser."""

import copy

import pytest
from django.test import Client

from binder.models.collections import Copy
from fmsf_site.accounts.models import User
from tests.support.guest_history import exists, win
from tests.support.guests import browser_of, new_guest, sign_up

pytestmark = pytest.mark.django_db


@pytest.fixture
def scanner():
    """The browser of a guest who has a card."""
    guest, browser = new_guest()
    win(guest)
    return browser


@pytest.fixture
def link(scanner):
    return scanner.get("/accounts/move/").url


def user_of(browser):
    return browser.get("/").context["user"]


def test_its_own_browser_is_shown_the_link_and_can_do_no_harm_with_it(scanner, link):
    for page in [scanner.get(link), scanner.post(link)]:
        assert f'{link}" readonly' in page.text
    assert user_of(scanner).copies.count() == 1


def test_opening_it_moves_nothing_and_a_tap_moves_everything(client, link):
    page = client.get(link)
    assert ("who has 1 card" in page.text, user_of(client).is_authenticated) == (True, False)
    assert "1 card from your other browser" in client.post(link, follow=True).text
    assert Copy.objects.get().owner == User.objects.get(is_guest=True) == user_of(client)


@pytest.mark.parametrize("is_guest", [True, False])
def test_a_browser_that_has_a_binder_is_told_and_keeps_it(link, user, is_guest):
    fan, browser = new_guest() if is_guest else (user, browser_of(user))
    win(fan)
    assert "added to what you have here" in browser.get(link).text
    assert "You brought 1 card" in browser.post(link, follow=True).text
    assert (user_of(browser), fan.copies.count()) == (fan, 2)


def test_whoever_sent_it_keeps_no_way_in(client, scanner, link):
    sender, spare = user_of(scanner), scanner.get("/accounts/move/").url
    client.post(link)
    assert (exists(sender), user_of(scanner).is_authenticated) == (False, False)
    assert [scanner.post(each).status_code for each in (link, spare)] == [410, 410]


def test_a_tap_whose_answer_was_lost_can_be_repeated(client, link):
    client.get(link)
    lost = Client()
    lost.cookies = copy.deepcopy(client.cookies)
    lost.post(link)
    assert "Duellist" in client.post(link, follow=True).text


@pytest.mark.parametrize("cause", ["time", "sign-up", "suspension", "forgery"])
def test_a_dead_link_says_so_and_changes_nothing(client, scanner, clock, link, cause):
    owner = user_of(scanner)
    if cause == "time":
        clock.tick(31 * 60)
    elif cause == "sign-up":
        sign_up(scanner, "Robin")
    elif cause == "suspension":
        User.objects.update(is_active=False)
    else:
        link = link.replace("move/", "move/é")
    assert [client.get(link).status_code, client.post(link).status_code] == [410, 410]
    assert (Copy.objects.get().owner, User.objects.count()) == (owner, 1)


def test_no_referrer_cache_or_other_link_gets_the_secret(client, scanner, link):
    for page in [client.get(link), scanner.get(link)]:
        assert page["Referrer-Policy"] == "strict-origin"
        assert "no-store" in page["Cache-Control"]
    secret = link.split("/")[-2]
    assert [browser.get(link).text.count(secret) for browser in (client, scanner)] == [0, 1]


def test_only_a_guest_gets_one(client, user):
    assert {it.get("/accounts/move/").url for it in (client, browser_of(user))} == {"/accounts/"}


def test_the_limit_on_new_guests_refuses_it_and_loses_nothing(client, scanner, link, settings):
    settings.FMSF_GUESTS_AN_HOUR_PER_ADDRESS = 0
    assert "Too many guests" in client.post(link).text
    assert User.objects.get().copies.count() == 1
