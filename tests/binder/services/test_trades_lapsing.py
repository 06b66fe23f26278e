"""An offer closes when one of its cards has gone."""

from importlib import import_module

import pytest
from django.apps import apps

from binder.models.trades import Trade
from binder.services import code_corrections, collections, trades
from fmsf_site.accounts.services import moderation
from tests.support.guests import browser_of


@pytest.fixture
def fans(make_user):
    return [make_user(name) for name in ["Ann", "Bo", "Cy"]]


def offer(proposer, recipient, give, take=()):
    return trades.offer(user_id=proposer.pk, to=recipient.username, give=give, take=take)


def give_away(giver, taker):
    trades.accept(user_id=taker.pk, trade_id=offer(giver, taker, ["duellist"]).pk)


def status(trade):
    return Trade.objects.get(pk=trade.pk).status


def test_when_the_offered_card_is_traded_to_somebody_else(fans, card, win, api_as):
    ann, bo, cy = fans
    win(ann, card)
    trade = offer(ann, bo, ["duellist"])
    give_away(ann, cy)
    assert api_as(bo).get(f"/api/v1/trades/{trade.pk}/").data["status"] == "lapsed"
    for fan in (ann, bo):
        page = browser_of(fan).get(trade.get_absolute_url()).text
        assert "one of its cards has gone" in page
        assert 'name="answer"' not in page
    assert "trade offer" not in browser_of(bo).get("/").text
    win(ann, card)
    assert api_as(bo).post(f"/api/v1/trades/{trade.pk}/accept/").data["error"] == "missing"


def test_when_the_card_that_it_asks_for_is_traded_away(fans, card, make_card, win):
    ann, bo, cy = fans
    win(ann, make_card("axe"))
    win(bo, card)
    trade = offer(ann, bo, ["axe"], ["duellist"])
    give_away(bo, cy)
    assert status(trade) == "lapsed"


def test_only_when_too_few_copies_are_left(fans, card, win):
    ann, bo, cy = fans
    win(ann, card, card)
    for_one, for_two = offer(ann, bo, ["duellist"]), offer(ann, bo, ["duellist"] * 2)
    give_away(ann, cy)
    assert (status(for_one), status(for_two)) == ("open", "lapsed")


def test_when_a_prize_is_taken_back(fans, card):
    ann, bo, _ = fans
    [prize] = collections.give_prizes(user_ids=[ann.pk], card=card, occasion="Cup")
    trade = offer(ann, bo, ["duellist"])
    collections.withdraw_prize(prize)
    assert status(trade) == "lapsed"


def test_when_a_codes_card_is_taken_back(fans, card, win):
    ann, bo, cy = fans
    win(ann, card)
    trade, won = offer(ann, bo, ["duellist"]), ann.redemptions.get()
    code_corrections.take_back(user_id=cy.pk, code=won.code, redemption_id=won.pk)
    assert status(trade) == "lapsed"


def test_it_does_not_come_back_with_a_suspended_fan(fans, card, win):
    ann, bo, cy = fans
    win(ann, card)
    trade = offer(ann, bo, ["duellist"])
    moderation.suspend(user_id=cy.pk, player_id=bo.pk)
    give_away(ann, cy)
    moderation.reinstate(user_id=cy.pk, player_id=bo.pk)
    assert status(trade) == "lapsed"


def test_an_upgrade_closes_those_that_were_left_open(fans, card, win):
    ann, bo, cy = fans
    win(ann, card)
    win(cy, card)
    stale, sound = offer(ann, bo, ["duellist"]), offer(cy, bo, ["duellist"])
    ann.copies.all().delete()
    import_module("binder.migrations.0011_offers_without_cards").close_offers(apps, None)
    assert (status(stale), status(sound)) == ("lapsed", "open")
