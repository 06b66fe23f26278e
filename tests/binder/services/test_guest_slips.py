"""A deleted guest's slips work again, and no card is made by that."""

import pytest

from binder.models.batches import Batch
from binder.models.collections import Copy
from binder.models.sets import CardSet
from binder.services import booth
from binder.services.batches import mint_batch
from binder.services.redemptions import works_now
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.userdata.deletion import delete_account
from fmsf_site.userdata.guest_merge import merge_guest
from tests.support.guest_history import win
from tests.support.guests import new_guest, sign_up

pytestmark = pytest.mark.both_databases


def delete(user):
    delete_account(user_id=user.pk, by=user.pk)


def test_a_guest_who_deletes_themselves_frees_their_slips_and_no_shared_code(mint, live, user):
    guest, browser = new_guest()
    booth.announce(batch=live("Huzzah", uses=1))
    slip, shared = mint(), mint(uses=2)
    for code in (slip, shared, "huzzah"):
        win(guest, code)
    win(user, shared)
    browser.post("/accounts/delete/", {"for_good": "on"})
    assert [works_now(code) for code in (slip, shared, "huzzah")] == [True, False, False]
    assert Copy.objects.get().owner == user


@pytest.mark.parametrize("way", ["signing up", "signing in", "moving"])
def test_a_slip_stays_used_while_its_card_lives_on(mint, user, way):
    guest, browser = new_guest()
    win(guest, slip := mint())
    if way == "signing up":
        sign_up(browser, "Robin")
        delete(guest)  # An account may have traded it away.
    else:
        merge_guest(guest_id=guest.pk, user_id=(user if way == "signing in" else make_guest()).pk)
    assert not works_now(slip)


def test_so_it_does_if_somebody_else_has_the_card(mint, user):
    win(guest := make_guest(), slip := mint())
    Copy.objects.update(owner=user)
    delete(guest)
    assert (works_now(slip), user.copies.count()) == (False, 1)


def test_a_sets_reward_goes_with_the_slips_that_earned_it(card, make_card, mint):
    card.card_set = CardSet.objects.create(name="Duel", slug="duel", reward=make_card("crown"))
    card.save()
    slip = mint()
    for _ in range(2):
        win(guest := make_guest(), slip)
        assert Copy.objects.count() == 2
        delete(guest)
        assert not Copy.objects.exists()


def test_a_pack_cannot_be_drawn_again_for_better_cards(event, make_card):
    cards = [make_card(slug) for slug in "abcdefgh"]
    slip = mint_batch(event=event, characters=cards, count=1).codes.get().text
    Batch.objects.update(pack_size=3)
    packs = set()
    for _ in range(4):
        packs.add(frozenset(win(guest := make_guest(), slip).cards.all()))
        delete(guest)
    assert len(packs) == 1
