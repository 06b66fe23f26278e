"""A stranger's first card, by the plain form."""

import copy
import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from binder.models.collections import Copy
from binder.models.redemptions import Redemption, WaitingCode
from binder.services import booth
from fmsf_site.accounts.models import User
from fmsf_site.core import codes
from tests.support.guests import sign_in, sign_up
from tests.support.races import at_once

HOUR = 3600


def scanned(code):
    """Return a browser that has opened a code's link."""
    browser = Client(enforce_csrf_checks=True)
    browser.get(f"/r/{code}")
    return browser


def twin(browser):
    """Return the same browser as it is now, for a request whose answer never reaches it."""
    other = Client(enforce_csrf_checks=True)
    other.cookies = copy.deepcopy(browser.cookies)
    return other


def tap(browser, code, path="/redeem/", **more):
    form = {"code": code, "csrfmiddlewaretoken": browser.cookies["csrftoken"].value, **more}
    return browser.post(path, form, follow=True)


@pytest.mark.parametrize("kind", ["slip", "booth", "word"])
def test_one_tap_makes_a_guest_who_has_the_card(mint, live, kind):
    booth.announce(batch=live("Huzzah"))
    code = {"slip": mint(), "booth": booth.upcoming_codes(batch=live())[0], "word": "huzzah"}[kind]
    browser = scanned(code)
    assert not User.objects.exists()
    assert "It is yours" in tap(browser, code, f"/r/{code}").text
    assert Copy.objects.get().owner.is_guest
    assert "The Duellist" in browser.get("/binder/").text


def test_a_slips_page_leads_with_its_button_and_opens_no_keyboard(client, mint):
    page = client.get(f"/r/{mint()}").text
    assert page.index("Reveal my card") < page.index('name="code"')
    assert "autofocus" not in page


def test_a_code_that_fails_makes_no_guest_and_stores_nothing(mint):
    tap(scanned(used := mint()), used)
    for code, status in [(codes.new_code(), 404), (mint(revoked=True), 410), (used, 409)]:
        assert tap(scanned(code), code).status_code == status
    assert [each.objects.count() for each in (User, Session, WaitingCode)] == [1, 1, 0]


def test_whoever_finds_a_slip_used_is_reminded_of_their_other_browser(mint):
    tap(scanned(code := mint()), code)
    assert "Move to another browser" in tap(scanned(code), code).text


def test_a_signed_out_fan_who_scans_their_slip_again_is_led_to_sign_in(fan, mint):
    fan.post("/redeem/", {"code": (code := mint())})
    assert "Sign in to see your cards" in tap(scanned(code), code).text


def test_on_a_shared_phone_the_page_says_whose_card_it_will_be(fan, user, mint):
    assert f"into the binder of <b>{user}</b>" in fan.get(f"/r/{mint()}").text


def test_several_codes_go_to_one_guest(client, mint):
    page = client.post("/redeem/", {"code": f"{mint()} {mint(revoked=True)} {mint()}"})
    assert ("They are yours" in page.text, User.objects.get().copies.count()) == (True, 2)


def test_a_browser_that_refuses_cookies_is_told_and_spends_nothing(mint):
    browser = Client(enforce_csrf_checks=True)
    page = browser.get(f"/r/{(code := mint())}").text
    browser.cookies.clear()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    answer = browser.post("/redeem/", {"code": code, "csrfmiddlewaretoken": token})
    assert ("needs cookies" in answer.text, "no code was used" in answer.text) == (True, True)
    assert not Redemption.objects.exists()


def test_a_kept_code_is_answered_in_json_and_counts_from_its_entry(client, live, clock):
    code = booth.upcoming_codes(batch=live())[0]
    clock.tick(5 * HOUR)

    def send(text):
        form = {"code": text, "offline_for": 5 * HOUR}
        return client.post("/redeem/", form, headers={"Accept": "application/json"}).json()

    assert (send("-")["error"], send("oops")["results"][0]["error"]) == ("blank", "unknown")
    [won] = send(code)["results"]
    assert "It is yours" in client.get(won["url"]).text


class TestALostAnswer:
    @pytest.mark.parametrize("hours", [0, 30])
    @pytest.mark.parametrize("uses", [1, 100])
    def test_the_second_tap_gets_the_same_card(self, mint, clock, hours, uses):
        browser = scanned(code := mint(uses=uses))
        first = tap(twin(browser), code)
        clock.tick(hours * HOUR)
        assert ["It is yours" in page.text for page in (first, tap(browser, code))] == [True] * 2
        assert (User.objects.count(), Copy.objects.count()) == (1, 1)

    @pytest.mark.both_databases
    @pytest.mark.django_db(transaction=True)
    def test_so_do_taps_that_arrive_together(self, mint):
        browser = scanned(code := mint())
        pages = at_once(*[lambda it=it: tap(it, code) for it in [twin(browser) for _ in range(4)]])
        assert ["It is yours" in page.text for page in pages] == [True] * 4
        assert (User.objects.count(), Copy.objects.count()) == (1, 1)

    @pytest.mark.parametrize("then", ["another slip", "a game", "sign up", "sign in"])
    def test_the_card_is_there_whatever_they_do_next(self, client, mint, make_user, then):
        client.get("/redeem/")
        tap(twin(client), mint())
        {
            "another slip": lambda: tap(client, mint()),
            "a game": lambda: client.post("/play/bot/"),
            "sign up": lambda: sign_up(client, "Robin"),
            "sign in": lambda: sign_in(client, make_user().username),
        }[then]()
        assert Copy.objects.earliest("pk").owner == client.get("/binder/").context["user"]

    @pytest.mark.parametrize("since", ["came back", "signed up", "signed out", "was suspended"])
    def test_the_forms_cookie_opens_nothing_once_the_guest(self, client, mint, clock, since):
        client.get("/redeem/")
        earlier = twin(client)
        tap(client, mint())
        clock.tick(2 * HOUR * (since == "came back"))
        {
            "came back": lambda: client.get("/"),
            "signed up": lambda: sign_up(client, "Robin"),
            "signed out": lambda: client.post("/accounts/logout/", {"for_good": ""}),
            "was suspended": lambda: User.objects.update(is_active=False),
        }[since]()
        assert "It is yours" in tap(earlier, mint()).text
        assert [user.copies.count() for user in User.objects.all()] == [1, 1]


class TestTheLimitOnNewGuests:
    def test_it_stops_no_slip(self, mint, settings):
        settings.FMSF_GUESTS_AN_HOUR_PER_ADDRESS = 0
        assert "It is yours" in tap(scanned(code := mint()), code).text

    def test_only_cards_use_it_up_and_past_it_a_code_waits(self, mint, settings):
        settings.FMSF_GUESTS_AN_HOUR_PER_ADDRESS = 1
        tap(scanned(code := mint(uses=100, revoked=True)), code)
        code = mint(uses=100)
        assert "It is yours" in tap(scanned(code), code).text
        assert "Your code is kept" in tap(scanned(code), code).text
        assert User.objects.count() == 1


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_of_several_strangers_with_one_slip_one_becomes_a_guest(mint):
    code = mint()
    browsers = [scanned(code) for _ in range(6)]
    pages = at_once(*[lambda it=it: tap(it, code) for it in browsers])
    assert sorted(page.status_code for page in pages) == [200] + [409] * 5
    assert (User.objects.count(), Copy.objects.count()) == (1, 1)
