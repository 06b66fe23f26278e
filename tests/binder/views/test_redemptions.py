from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from binder.models.collections import Copy
from binder.models.redemptions import Redemption
from binder.services.redemptions import redeem
from tests.support.site import PASSWORD


@pytest.mark.parametrize("link", ["/r/{}", "/r/{}/", "/R/{}"])
def test_opening_a_link_spends_nothing_and_posting_to_it_does(fan, mint, link):
    link = link.format(code := mint())
    assert code in fan.get(link).text
    assert fan.head(link).status_code == 200
    assert not Redemption.objects.exists()
    assert "The Duellist" in fan.post(link, follow=True).text


def test_a_wrong_code_stays_in_the_form_as_text(fan):
    page = fan.post("/redeem/", {"code": '"><b>x</b>'})
    assert page.status_code == 404
    assert 'value="&quot;&gt;&lt;b&gt;x&lt;/b&gt;"' in page.text


def test_a_visitors_code_waits_while_they_sign_in(client, user, mint):
    client.post("/redeem/", {"code": mint()})
    assert not Copy.objects.exists()
    login = {"login": user.username, "password": PASSWORD, "next": "/redeem/waiting/"}
    assert "It is yours" in client.post("/accounts/login/", login, follow=True).text


def test_a_waiting_code_that_fails_says_why_afterwards(client, user, mint):
    client.post("/redeem/", {"code": mint(revoked=True)})
    login = {"login": user.username, "password": PASSWORD, "next": "/redeem/waiting/"}
    assert "withdrawn" in client.post("/accounts/login/", login, follow=True).text


def test_a_visitor_hears_of_a_typo_at_once_but_not_whether_a_code_exists(client, mint):
    assert "mistyped" in client.post("/redeem/", {"code": mint()[:-1]}).text
    answers = [client.post("/redeem/", {"code": code}).url for code in (mint(), "JTWM-T524-3WYZ")]
    assert answers[0] == answers[1]


def test_a_reveal_is_for_its_own_fan(fan, make_user, mint):
    redemption, _ = redeem(user_id=make_user().pk, typed=mint())
    assert fan.get(redemption.get_absolute_url()).status_code == 404


@pytest.mark.parametrize(("hours", "cards"), [(1, 1), (25, 0)])
def test_a_code_that_runs_out_while_it_waits_is_good_for_a_day(
    client, user, mint, clock, hours, cards
):
    clock.now = datetime(2026, 5, 10, 23, 58, tzinfo=ZoneInfo("America/Los_Angeles"))
    client.post("/redeem/", {"code": mint(valid_through=clock.now.date())})
    clock.tick(hours * 3600)
    client.post("/accounts/login/", {"login": user.username, "password": PASSWORD})
    assert Copy.objects.count() == cards
