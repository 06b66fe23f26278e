import pytest

from binder.models.collections import Collector
from binder.models.redemptions import WaitingCode
from binder.models.trades import Trade
from binder.services import booth
from binder.services.redemptions import redeem
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.core import codes
from fmsf_site.core.errors import Refusal
from tests.support.guests import new_guest, sign_in, sign_up
from tests.support.races import at_once

pytestmark = pytest.mark.django_db


def guess(api):
    return api.post("/api/v1/redemptions/", {"code": codes.new_code()})


def spend_the_budget(api_as):
    assert [guess(api_as(make_guest())).status_code for _ in range(10)] == [404] * 10


class TestRedeeming:
    def test_new_guests_give_a_guesser_nothing(self, api_as, api, live):
        live("Huzzah")
        spend_the_budget(api_as)
        newcomer = api_as(make_guest())
        wrong, right = (
            newcomer.post("/api/v1/redemptions/", {"code": word}) for word in ("avast", "huzzah")
        )
        assert (wrong.status_code, right.status_code) == (429, 429)
        assert wrong.data == right.data
        assert "Sign up" in right.data["detail"]
        assert int(right["Retry-After"]) > 0
        assert guess(api).status_code == 404

    def test_right_codes_spend_none_of_it(self, mint):
        for _ in range(12):
            assert redeem(user_id=make_guest().pk, typed=mint()).is_new

    def test_a_code_that_the_budget_held_up_is_redeemed_on_signing_up(self, api_as, imported):
        spend_the_budget(api_as)
        guest, browser = new_guest()
        page = browser.post("/redeem/", {"code": imported("FAIRE-2026-A7")})
        assert page.status_code == 429
        assert "Your code is kept" in page.text
        waiting = f"/redeem/waiting/{WaitingCode.objects.get().ticket}/"
        assert browser.post(waiting).context["error"]  # Asking again too soon loses nothing.
        page = sign_up(browser, "Robin")
        page = browser.post(page.redirect_chain[-1][0], follow=True)
        assert "It is yours" in page.text
        assert (guest.copies.count(), WaitingCode.objects.count()) == (1, 0)

    def test_or_on_signing_in(self, api_as, imported, user):
        spend_the_budget(api_as)
        _, browser = new_guest()
        browser.post("/redeem/", {"code": f"{imported('FAIRE-A7')}\n{imported('FAIRE-B9')}"})
        assert "They are yours" in sign_in(browser, user.username).text
        assert user.copies.count() == 2

    def test_a_phrase_with_a_comma_is_kept_whole(self, accounts_only, live):
        booth.announce(batch=live("Huzzah, good fellows"))
        guest, browser = new_guest()
        browser.post("/redeem/", {"code": "huzzah, good fellows"})
        sign_up(browser, "Robin")
        assert guest.copies.count() == 1


class TestSharedCodes:
    def test_guests_can_take_only_the_first_half_of_a_scarce_one(self, live, user):
        booth.announce(batch=live("huzzah", uses=4))
        for _ in range(2):
            redeem(user_id=make_guest().pk, typed="huzzah")
        late, browser = new_guest()
        page = browser.post("/redeem/", {"code": "huzzah"})
        assert page.status_code == 403
        assert "Your code is kept" in page.text
        assert redeem(user_id=user.pk, typed="huzzah").is_new
        sign_up(browser, "Robin")
        assert late.copies.count() == 1

    @pytest.mark.parametrize("kind", ["word", "poster", "booth"])
    def test_guests_can_take_all_of_one_for_a_crowd(self, live, mint, settings, kind):
        settings.FMSF_CROWD_USES = 4
        booth.announce(batch=live("huzzah", uses=4))
        shown = booth.upcoming_codes(batch=live(uses=3))[0].text
        code, uses = {"word": ("huzzah", 4), "poster": (mint(uses=4), 4), "booth": (shown, 3)}[kind]
        assert all(redeem(user_id=make_guest().pk, typed=code).is_new for _ in range(uses))

    def test_a_guest_who_was_in_time_gets_the_same_answer_again(self, mint):
        code, guest = mint(uses=2), make_guest()
        assert [redeem(user_id=guest.pk, typed=code).is_new for _ in range(2)] == [True, False]

    @pytest.mark.django_db(transaction=True)
    def test_guests_at_once_take_no_more(self, mint):
        code, guests = mint(uses=6), [make_guest() for _ in range(6)]
        outcomes = at_once(*[lambda it=it: redeem(user_id=it.pk, typed=code) for it in guests])
        assert [it.code for it in outcomes if isinstance(it, Refusal)] == ["guest"] * 3


class TestWhatNeedsAnAccount:
    def test_offering_a_trade(self, api_as, card, win, user):
        guest, browser = new_guest()
        win(guest, card)
        answer = api_as(guest).post("/api/v1/trades/", {"to": user.username, "give": [card.slug]})
        assert (answer.status_code, answer.data["error"]) == (403, "guest")
        for path in ["/trades/", f"/trades/new/?with={user}"]:
            assert "Sign up to trade" in browser.get(path).text
        assert not Trade.objects.exists()

    def test_getting_an_offer(self, api, card, win, user):
        win(user, card)
        answer = api.post("/api/v1/trades/", {"to": make_guest().username, "give": [card.slug]})
        assert (answer.status_code, Trade.objects.count()) == (409, 0)

    @pytest.mark.parametrize(
        ("choice", "page"), [("shared", "binder/sharing"), ("matching", "trades")]
    )
    def test_showing_a_binder(self, api_as, choice, page):
        guest, browser = new_guest()
        assert api_as(guest).patch("/api/v1/binder/choices/", {choice: True}).status_code == 403
        assert "Sign up to" in browser.post(f"/{page}/", {"on": ""}, follow=True).text
        assert not Collector.objects.exists()
