import re
from datetime import datetime
from functools import partial
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo

import pytest
from django.test import Client, RequestFactory
from django.utils import timezone

from binder import tasks
from binder.models.batches import Batch
from binder.models.collections import Copy
from binder.models.redemptions import WaitingCode
from binder.services import booth, pending_codes
from tests.support.guests import sign_up
from tests.support.site import PASSWORD

pytestmark = pytest.mark.usefixtures("accounts_only")


@pytest.fixture
def mint(mint):
    return partial(mint, uses=100)


def scan(client, code):
    """Returns the address of the sign-up page."""
    page = client.post("/redeem/", {"code": code}).text
    return re.search(r'Your code is kept.*?href="([^"]*)"', page, re.DOTALL)[1]


def onward(address):
    return parse_qs(urlsplit(address).query)["next"][0]


def sign_in(client, user, **more):
    login = {"login": user.username, "password": PASSWORD, **more}
    return client.post("/accounts/login/", login, follow=True)


def test_a_rotating_code_waits_for_a_sign_up_in_another_browser_though_it_runs_out(
    client, live, clock
):
    address = scan(client, str(booth.upcoming_codes(batch=live())[0]))
    clock.tick(20 * 60)
    other = Client()
    assert "Your code is waiting" in other.get(address).text
    form = {"username": "Robin", "password1": PASSWORD, "next": onward(address)}
    other.post("/accounts/signup/", form)
    assert Copy.objects.get().owner.username == "Robin"
    assert "It is yours" in other.get(onward(address), follow=True).text


def test_a_browser_that_is_signed_in_already_has_to_tap(user, fan, mint):
    address = scan(Client(), mint())
    assert "A card awaits you" in fan.get(address, follow=True).text
    assert not Copy.objects.exists()
    assert "It is yours" in fan.post(onward(address), follow=True).text


def test_a_code_follows_a_reset_mail_into_another_browser(
    client, make_user, mint, mailoutbox, settings
):
    settings.FMSF_SENDS_MAIL = True
    user = make_user(email="robin@example.org")
    scan(client, mint())
    client.post("/accounts/password/reset/", {"email": user.email})
    other = Client()
    form = other.get(re.search(r"http\S+", mailoutbox[0].body)[0]).url
    other.post(form, {"password1": "four blue badgers", "password2": "four blue badgers"})
    assert Copy.objects.get().owner == user


def test_every_code_waits_and_signing_in_by_any_road_shows_them(client, user, mint):
    first = mint()
    for pasted in [first, first, f"{mint()} {mint(revoked=True)}"]:
        scan(client, pasted)
    page = sign_in(client, user).text
    assert ("They are yours" in page, "withdrawn" in page) == (True, True)
    assert (Copy.objects.count(), WaitingCode.objects.count()) == (2, 0)


def test_a_session_that_holds_the_code_itself_is_still_honoured(client, user, mint):
    session = client.session
    session["waiting_code"] = (mint().replace("-", ""), timezone.now().isoformat())
    session.save()
    client.post("/accounts/login/", {"login": user.username, "password": PASSWORD})
    request = RequestFactory().get("/")
    request.session = client.session
    [attempt] = pending_codes.pop_attempts(request)
    assert attempt.outcome.redemption == Copy.objects.get().redemption


def test_only_so_many_codes_wait_and_not_for_ever(client, mint, clock, settings):
    settings.FMSF_CODES_AT_ONCE = 2
    pages = [client.post("/redeem/", {"code": mint()}).text for _ in range(3)]
    assert ["Your code is kept" in page for page in pages] == [True, True, False]
    assert "Many codes are waiting" in pages[-1]
    for days, left in [(29, 2), (2, 0)]:
        clock.tick(days * 24 * 3600)
        tasks.tidy()
        assert WaitingCode.objects.count() == left


@pytest.mark.parametrize("address", ["http://[", "/redeem/waiting/nothing/", "/redeem/waiting/"])
def test_a_strange_address_does_not_upset_signing_in(client, user, address):
    assert sign_in(client, user, next=address).status_code == 200


def test_a_code_goes_on_waiting_while_a_visitor_plays(client, mint, settings):
    scan(client, mint())
    settings.FMSF_GUESTS_AN_HOUR_PER_ADDRESS = 10
    guest = client.post("/play/bot/").wsgi_request.user
    assert (guest.is_guest, guest.copies.exists()) == (True, False)
    sign_up(client, "Robin")
    assert guest.copies.count() == 1


def test_a_waiting_code_that_fails_says_why_afterwards(client, user, mint):
    scan(client, mint())
    Batch.objects.update(revoked=True)
    assert "withdrawn" in sign_in(client, user, next="/redeem/waiting/").text


@pytest.mark.parametrize(("hours", "cards"), [(1, 1), (25, 0)])
def test_a_code_that_runs_out_while_it_waits_is_good_for_a_day(
    client, user, mint, clock, hours, cards
):
    clock.now = datetime(2026, 5, 10, 23, 58, tzinfo=ZoneInfo("America/Los_Angeles"))
    scan(client, mint(valid_through=clock.now.date()))
    clock.tick(hours * 3600)
    sign_in(client, user)
    assert Copy.objects.count() == cards


@pytest.mark.parametrize("is_announced_again", [True, False])
def test_a_word_entered_twice_counts_from_when_it_worked(
    client, user, live, clock, is_announced_again
):
    booth.announce(batch=(batch := live("Huzzah")))
    scan(client, "huzzah")
    clock.tick((25 if is_announced_again else 1) * 3600)
    if is_announced_again:
        booth.announce(batch=batch)
    scan(client, "huzzah")
    clock.tick(20 * 60)
    assert "It is yours" in sign_in(client, user).text
