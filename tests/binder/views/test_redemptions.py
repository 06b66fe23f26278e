import pytest

from binder.models.redemptions import Redemption
from binder.services.redemptions import redeem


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


def test_a_reveal_is_for_its_own_fan(fan, make_user, mint):
    redemption, _ = redeem(user_id=make_user().pk, typed=mint())
    assert fan.get(redemption.get_absolute_url()).status_code == 404
