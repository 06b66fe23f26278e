import pytest

from binder.models.blocks import Block, blocked_either_way
from binder.models.trades import Trade
from binder.presenters import trades
from binder.services import collections
from binder.services.blocks import block, unblock
from binder.services.trades import accept, offer
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.core.errors import Refusal
from tests.support.guests import browser_of
from tests.support.races import at_once

pytestmark = pytest.mark.django_db


@pytest.fixture
def pest(make_user, user, card, win):
    pest = make_user("Pest")
    win(pest, card, card)
    win(user, card)
    return pest


def gift(giver, taker):
    return offer(user_id=giver.pk, to=taker.username, give=["duellist"], take=[])


def refusal_of(giver, taker):
    with pytest.raises(Refusal) as refused:
        gift(giver, taker)
    return refused.value.code, refused.value.detail.replace(taker.username, "NAME")


def test_a_block_keeps_both_apart_until_each_has_lifted_theirs(user, pest, make_user):
    block(user_id=user.pk, player_id=pest.pk)
    assert [blocked_either_way(it) for it in (user.pk, pest.pk)] == [{pest.pk}, {user.pk}]
    assert blocked_either_way(make_user().pk) == blocked_either_way(None) == set()
    unblock(user_id=pest.pk, player_id=user.pk)
    assert blocked_either_way(pest.pk) == {user.pk}
    unblock(user_id=user.pk, player_id=pest.pk)
    assert gift(pest, user).status == "open"


def test_offers_stop_both_ways_and_only_the_blocker_hears_why(user, pest):
    block(user_id=user.pk, player_id=pest.pk)
    assert refusal_of(user, pest)[0] == "blocked"
    assert refusal_of(pest, user) == refusal_of(pest, make_guest())
    assert "block" not in browser_of(pest).get(f"/trades/new/?with={user}").text


def test_open_offers_between_the_two_lapse_for_good(user, pest, make_user):
    theirs, mine, other = gift(pest, user), gift(user, pest), gift(pest, make_user())
    block(user_id=user.pk, player_id=pest.pk)
    unblock(user_id=user.pk, player_id=pest.pk)
    statuses = [Trade.objects.get(pk=trade.pk).status for trade in (theirs, mine, other)]
    assert statuses == ["lapsed", "lapsed", "open"]
    with pytest.raises(Refusal, match="lapsed"):
        accept(user_id=pest.pk, trade_id=mine.pk)


@pytest.mark.parametrize("wisher_blocks", [True, False])
def test_wishlists_stop_matching(user, pest, card, wisher_blocks):
    collections.set_wish(user_id=user.pk, character=card, wanted=True)
    for fan in (user, pest):
        collections.set_matching(user_id=fan.pk, matching=True)
    assert [match.name for match in trades.matches_for(user.pk)] == ["Pest"]
    blocker, blocked = (user, pest) if wisher_blocks else (pest, user)
    block(user_id=blocker.pk, player_id=blocked.pk)
    assert trades.matches_for(user.pk) == []


@pytest.mark.django_db(transaction=True)
def test_an_offer_cannot_slip_past_a_block(user, pest):
    for _ in range(4):
        blocks = [lambda: block(user_id=user.pk, player_id=pest.pk)] * 2
        *blocked, offered = at_once(*blocks, lambda: gift(pest, user))
        assert blocked == [None, None]
        assert isinstance(offered, Trade | Refusal)
        assert not Trade.objects.open().exists()
        Block.objects.get().delete()


def test_the_page_blocks_and_the_account_page_unblocks(fan, user, pest):
    gift(pest, user)
    page = f"/players/{pest.pk}/actions/"
    assert fan.post(page, {"do": "block"}, follow=True).context["is_blocked"]
    assert "Unblock Pest" in fan.get("/accounts/").text
    assert not browser_of(pest).get(f"/players/{user.pk}/actions/").context["is_blocked"]
    assert fan.post(page, {"do": "unblock", "from_account": ""}).url == "/accounts/"
    assert not Block.objects.exists()


def test_the_page_is_about_somebody_else_and_leads_back_within_the_site(fan, user, pest):
    gift(pest, user)
    assert fan.get(f"/players/{user.pk}/actions/").url == "/accounts/"
    assert fan.get(f"/players/{10**30}/actions/").status_code == 404
    assert fan.get(f"/players/{pest.pk}/actions/?next=/play/").context["back"] == "/play/"
    assert not fan.get(f"/players/{pest.pk}/actions/?next=javascript:x").context["back"]


def test_the_api(api, api_as, user, pest):
    gift(pest, user)
    route = f"/api/v1/blocks/{pest.pk}/"
    assert [api.put(route).status_code for _ in range(2)] == [204, 204]
    [listed] = api.get("/api/v1/blocks/").data["results"]
    assert (listed["id"], listed["name"]) == (pest.pk, "Pest")
    assert api_as(pest).get("/api/v1/blocks/").data["results"] == []
    assert [api.delete(route).status_code for _ in range(2)] == [204, 204]
    assert [api.put(f"/api/v1/blocks/{pk}/").status_code for pk in (user.pk, 10**30)] == [400, 404]
    assert not Block.objects.exists()
