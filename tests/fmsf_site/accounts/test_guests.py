import copy
import itertools
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from binder.models.log import Deed
from fmsf_site.accounts.models import User
from fmsf_site.accounts.names import GUEST_MARK, nicknames
from fmsf_site.accounts.services import guests, owners, passwords
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.core.errors import Refusal
from tests.support.guest_history import cup, finished, win
from tests.support.guests import browser_of, new_guest, sign_in, sign_up
from tests.support.races import at_once
from tests.support.site import PASSWORD
from tests.support.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services.registration import register

pytestmark = pytest.mark.django_db


class TestBecomingOne:
    def test_one_post_makes_a_guest_and_a_look_makes_none(self, client):
        client.get("/play/bot/")
        assert not User.objects.exists()
        for _ in range(2):
            client.post("/play/bot/")
        guest = User.objects.get()
        assert guest.is_guest
        assert guest.username.endswith(" (guest)")
        assert not guest.has_usable_password()
        assert guest.seats.exists()

    def test_the_page_that_back_leads_to_still_works(self):
        client = Client(enforce_csrf_checks=True)
        form = {"csrfmiddlewaretoken": str(client.get("/").context["csrf_token"])}
        assert [client.post("/play/bot/", form).status_code for _ in range(2)] == [302, 302]

    def test_the_sign_in_page_says_what_an_account_is_for(self, client):
        assert "An account keeps your cards safe" in client.get("/accounts/login/").text

    def test_a_taken_name_is_passed_over(self, monkeypatch):
        monkeypatch.setattr(guests, "nicknames", lambda: iter(["Bold Yak", "Bold Yak 2"]))
        assert [str(make_guest()) for _ in range(2)] == ["Bold Yak (guest)", "Bold Yak 2 (guest)"]

    def test_every_made_up_name_fits(self):
        names = list(itertools.islice(nicknames(), 3000))
        assert max(len(name + GUEST_MARK) for name in names) <= 30

    @pytest.mark.parametrize(
        "name",
        ["Bold Yak (guest)", "Bold Yak \uff08guest\uff09", "bold yak 7 -Guest-", "Al (guest)"],
    )
    def test_no_sign_up_can_pass_for_one(self, client, name):
        assert sign_up(client, name).context["form"].errors["username"]

    def test_an_address_has_a_limit_and_can_still_sign_up(self, settings):
        settings.FMSF_GUESTS_AN_HOUR_PER_ADDRESS = 2
        pages = [Client().post("/play/bot/") for _ in range(3)]
        assert [page.status_code for page in pages] == [302, 302, 429]
        assert "Sign up" in pages[-1].text
        assert Client(REMOTE_ADDR="127.0.0.2").post("/play/bot/").status_code == 302
        assert sign_up(Client(), "Robin").context["code"]


class TestBeingOne:
    @pytest.mark.parametrize(
        "page",
        ["password/change", "password/set", "email", "reauthenticate", "recovery-code/new"],
    )
    def test_pages_about_passwords_lead_to_signing_up(self, page):
        guest, browser = new_guest()
        form = {"password1": PASSWORD, "password2": PASSWORD, "email": "a@example.org"}
        assert browser.post(f"/accounts/{page}/", form).url.startswith("/accounts/signup/")
        guest.refresh_from_db()
        assert (guest.has_usable_password(), guest.email, guest.recovery_digest) == (False, "", "")

    def test_the_admin_asks_them_to_sign_in(self):
        _, browser = new_guest()
        page = browser.get("/admin/", follow=True)
        assert page.redirect_chain[-1][0] == "/accounts/login/?next=/admin/"

    def test_signing_out_warns_first(self):
        guest, browser = new_guest()
        win(guest)
        finished(guest, bots=1)
        assert "lose your 1 match and 1 card for good" in browser.post("/accounts/logout/").text
        assert "You are a guest" in browser.get("/accounts/").text
        browser.post("/accounts/logout/", {"for_good": ""})
        assert browser.get("/accounts/").status_code == 302

    def test_only_an_unrated_tournament_takes_them(self):
        guest, browser = new_guest()
        rated = cup(rated=True)
        assert "Sign up to enter" in browser.get(rated.get_absolute_url()).text
        with pytest.raises(Refusal, match="Sign up"):
            register(tournament_id=rated.pk, user_id=guest.pk)
        Tournament.objects.update(rated=False)
        assert register(tournament_id=rated.pk, user_id=guest.pk)


class TestSigningUp:
    def test_everything_is_kept_and_a_match_goes_on(self, user):
        guest, browser = new_guest()
        win(guest)
        table = Table.seating([guest, user])
        hand = table.view(0)["hand"]
        page = sign_up(browser, "Robin", email="robin@example.org")
        robin = User.objects.get(username="Robin")
        assert (robin.pk, robin.is_guest, robin.email) == (guest.pk, False, "robin@example.org")
        view = browser.get(f"/api/v1/matches/{table.id}/").json()
        assert (view["hand"], view["players"][0]["name"]) == (hand, "Robin")
        assert sign_in(Client(), "Robin").context["user"] == robin
        assert passwords.recover(name="Robin", code=page.context["code"], new_password="x") == robin
        assert str(guest) in Deed.objects.get(kind="renamed").what

    def test_the_guests_cookie_does_not_open_the_account(self):
        _, browser = new_guest()
        earlier = Client()
        earlier.cookies = copy.deepcopy(browser.cookies)
        sign_up(browser, "Robin")
        assert earlier.get("/accounts/").status_code == 302
        assert sign_up(earlier, "Robin").context["code"]  # Only the answer had been lost.
        assert User.objects.count() == 1

    def test_a_refused_form_leaves_them_a_guest(self, make_user):
        make_user("Robin", date_joined=timezone.now() - timedelta(days=1))
        guest, browser = new_guest()
        assert "already has that name" in sign_up(browser, "robin").text
        assert browser.get("/accounts/").context["user"].username == guest.username

    @pytest.mark.parametrize("page", ["signup", "login"])
    def test_those_who_have_an_account_are_still_sent_on(self, user, page):
        assert browser_of(user).get(f"/accounts/{page}/?next=/play/").url == "/play/"

    def test_a_guest_can_become_the_owner(self):
        guest, browser = new_guest()
        sign_up(browser, "Owner", owners.invite_owner())
        assert User.objects.get(is_superuser=True, is_guest=False) == guest
        assert browser.get("/admin/").status_code == 200

    @pytest.mark.django_db(transaction=True)
    def test_two_guests_who_want_one_name_both_keep_their_cards(self):
        pairs = [new_guest() for _ in range(2)]
        for guest, _ in pairs:
            win(guest)
        pages = at_once(
            *[
                lambda it=browser, own=guest.pk: sign_up(it, "Robin", password1=f"{PASSWORD} {own}")
                for guest, browser in pairs
            ]
        )
        assert sorted("already has that name" in page.text for page in pages) == [False, True]
        kept = sorted((it.is_guest, it.copies.count()) for it in User.objects.all())
        assert kept == [(False, 1), (True, 1)]
