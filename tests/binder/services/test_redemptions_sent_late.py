"""Codes that reach the site late, or a second time, and what visitors can make it keep."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from binder.models.collections import Copy
from binder.models.log import Deed
from binder.models.redemptions import Redemption, WaitingCode
from binder.services import booth, trades
from fmsf_site.core import codes
from tests.support.site import PASSWORD

HOUR = 3600


def sign_in(client, user):
    login = {"login": user.username, "password": PASSWORD}
    return client.post("/accounts/login/", login, follow=True)


def dates():
    return Copy.objects.get().gained_at, Redemption.objects.get().redeemed_at


@pytest.mark.usefixtures("accounts_only")
class TestKeptOffline:
    @pytest.mark.parametrize(
        ("hours_offline", "hours_waiting", "works"),
        [(5, 0, True), (47, 20, True), (5, 30, True), (47, 30, False), (49, 0, False)],
    )
    def test_a_visitors_code_counts_from_its_entry(
        self, client, user, live, clock, hours_offline, hours_waiting, works
    ):
        code, entered = str(booth.upcoming_codes(batch=live())[0]), timezone.now()
        clock.tick(hours_offline * HOUR)
        page = client.post("/redeem/", {"code": code, "offline_for": hours_offline * HOUR}).text
        clock.tick(hours_waiting * HOUR)
        page += sign_in(client, user).text
        assert ("It is yours" in page, "run out" in page) == (works, not works)
        assert not works or dates() == (entered, entered)

    def test_sending_again_does_not_spoil_a_code_that_the_site_saw_in_time(
        self, client, user, live, clock
    ):
        code = str(booth.upcoming_codes(batch=live(grace_hours=0))[0])
        clock.tick(5)
        client.post("/redeem/", {"code": code})
        clock.tick(HOUR)
        client.post("/redeem/", {"code": code, "offline_for": HOUR + 2})
        assert "It is yours" in sign_in(client, user).text

    def test_a_code_that_was_entered_too_late_has_run_out(self, client, live, clock):
        code = str(booth.upcoming_codes(batch=live())[0])
        clock.tick(5 * HOUR)
        assert "run out" in client.post("/redeem/", {"code": code, "offline_for": 4 * HOUR}).text

    def test_a_refusal_is_not_shown_once_the_phone_has_got_the_card(
        self, client, api, user, live, clock
    ):
        booth.announce(batch=live(code := "Huzzah"))
        clock.tick(HOUR)
        client.post("/redeem/", {"code": code})
        news = client.post("/accounts/login/", {"login": user.username, "password": PASSWORD}).url
        api.post("/api/v1/redemptions/", {"code": code, "offline_for": HOUR})
        assert "It is yours" in client.get(news, follow=True).text

    def test_a_slip_is_dated_from_its_entry_however_long_it_was_kept(self, api, mint, clock):
        code, entered = mint(minted_at=timezone.now()), timezone.now()
        clock.tick(100 * HOUR)
        api.post("/api/v1/redemptions/", {"code": code, "offline_for": 100 * HOUR})
        assert dates() == (entered, entered)

    def test_but_not_from_before_it_could_have_worked(self, api, live, clock):
        code = booth.upcoming_codes(batch=live())[0]
        api.post("/api/v1/redemptions/", {"code": str(code), "offline_for": 1000 * HOUR})
        assert dates() == (code.opens_at, code.opens_at)

    @pytest.mark.parametrize("wait", [-1, 10**30, "soon"])
    def test_a_senseless_wait_is_refused_and_the_code_stays_in_the_form(self, fan, mint, wait):
        page = fan.post("/redeem/", {"code": (code := mint()), "offline_for": wait})
        assert (page.status_code, code in page.text) == (400, True)


@pytest.mark.usefixtures("accounts_only")
class TestWhatAVisitorCanStore:
    def stored(self):
        return sum(len(row.typed.encode()) for row in WaitingCode.objects.all())

    @pytest.mark.parametrize("junk", ["𠀀" * 3900, "!" * 3900, ("𠀀" * 60 + ",") * 60])
    def test_little_of_a_long_text_and_no_session(self, client, user, mint, junk):
        client.post("/redeem/", {"code": f"{mint(uses=100)}\n{junk}"})
        assert 0 < self.stored() <= 1500
        assert not Session.objects.exists()
        sign_in(client, user)
        assert Copy.objects.count() == 1

    def test_nothing_of_a_text_that_can_hold_no_code(self, live):
        live("Huzzah")
        page = Client().post("/redeem/", {"code": f"{'𠀀' * 1900}\n{'𠀁' * 1900}"})
        assert ("did not work" in page.text, self.stored()) == (True, 0)

    def test_only_so_many_entries_from_one_address(self, db, settings):
        settings.FMSF_CODES_KEPT_AN_HOUR_PER_ADDRESS = 3

        def enter(address):
            return Client(REMOTE_ADDR=address).post("/redeem/", {"code": codes.new_code()})

        pages = [enter("192.0.2.1") for _ in range(4)] + [enter("192.0.2.2")]
        assert ["is kept" in page.text for page in pages] == [True, True, True, False, True]
        assert WaitingCode.objects.count() == 4

    def test_only_so_many_in_all_and_the_newest_still_work(self, client, user, mint, settings):
        settings.FMSF_MAX_WAITING_ENTRIES = 3
        for _ in range(5):
            Client().post("/redeem/", {"code": codes.new_code()})
        client.post("/redeem/", {"code": mint(uses=100)})
        assert WaitingCode.objects.count() == 3
        assert "It is yours" in sign_in(client, user).text

    def test_only_so_many_log_entries_by_starting_a_word(self, live, settings):
        settings.FMSF_WORD_STARTS_AN_HOUR = 2
        link = f"/booth/{live('Huzzah').booth_key}/"
        pages = [Client().post(link, follow=True).text for _ in range(3)]
        assert ["too often" in page for page in pages] == [False, False, True]
        assert Deed.objects.filter(kind=Deed.Kind.ANNOUNCED).count() == 2

    def test_a_ticket_in_a_stored_session_is_still_honoured(self, client, user, mint):
        WaitingCode.objects.create(ticket="earlier", typed=mint())
        session = client.session
        session["waiting_ticket"] = "earlier"
        session.save()
        assert "It is yours" in sign_in(client, user).text


def test_a_card_that_was_traded_away_is_not_called_yours(api, fan, user, make_user, mint, card):
    code, friend = mint(), make_user()
    url = api.post("/api/v1/redemptions/", {"code": code}).data["url"]
    assert api.post("/api/v1/redemptions/", {"code": code}).data["traded_away"] == []
    gift = trades.offer(user_id=user.pk, to=friend.username, give=["duellist"], take=[])
    trades.accept(user_id=friend.pk, trade_id=gift.pk)
    for page in [
        fan.get(url),
        fan.post("/redeem/", {"code": code}, follow=True),
        fan.post("/redeem/", {"code": f"{code}, {mint(revoked=True)}"}),
    ]:
        assert ("is yours" in page.text, "traded it away" in page.text) == (False, True)
    again = api.post("/api/v1/redemptions/", {"code": code})
    assert (again.status_code, again.data["traded_away"]) == (200, ["duellist"])
