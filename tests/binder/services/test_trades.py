from collections import Counter
from functools import partial
from random import Random
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from binder.models.collections import Copy, Wish
from binder.models.log import Deed
from binder.models.trades import Trade
from binder.services import code_corrections, collections
from binder.services import trades as trade_services
from fmsf_site.core.errors import Refusal
from tests.support.races import at_once


@pytest.fixture
def cards(make_card):
    return {slug: make_card(slug) for slug in ["axe", "bow", "club"]}


@pytest.fixture
def fan_with(make_user, cards, win):
    def make(name, owns="", wishes="", matching=False):
        fan = make_user(name)
        win(fan, *(cards[slug] for slug in owns.split()))
        for slug in wishes.split():
            collections.set_wish(user_id=fan.pk, character=cards[slug], wanted=True)
        collections.set_matching(user_id=fan.pk, matching=matching)
        return fan

    return make


def held(fan):
    return " ".join(sorted(fan.copies.values_list("character__slug", flat=True)))


def offer(proposer, recipient, give, take=""):
    return trade_services.offer(
        user_id=proposer.pk, to=recipient.username, give=give.split(), take=take.split()
    )


def accepting(trade):
    return partial(trade_services.accept, user_id=trade.recipient_id, trade_id=trade.pk)


def test_a_trade_moves_nothing_until_it_is_accepted_and_then_everything(api_as, fan_with):
    ann, bo = fan_with("Ann", "axe axe axe", wishes="bow"), fan_with("Bo", "bow club")
    first_axe = ann.copies.earliest("pk")
    body = {"to": "bo", "give": ["axe", "axe"], "take": ["bow"]}
    made = [api_as(ann).post("/api/v1/trades/", body).data for _ in "ab"]
    assert (made[0], held(ann)) == (made[1], "axe axe axe")

    [seen] = api_as(bo).get("/api/v1/trades/").data["results"]
    assert (seen["with"], seen["give"], seen["take"]) == ("Ann", ["bow"], ["axe", "axe"])
    for _ in "ab":
        assert api_as(bo).post(f"/api/v1/trades/{seen['id']}/accept/").data["status"] == "accepted"
    assert (held(ann), held(bo)) == ("axe bow", "axe axe club")
    assert first_axe in ann.copies.all()
    assert not Wish.objects.exists()
    assert str(Deed.objects.get(kind="traded")) == "Bo traded Bow to Ann for Axe, Axe"
    [bow] = api_as(ann).get("/api/v1/binder/copies/", {"card": "bow"}).data["results"]
    assert (bow["source"], bow["traded_from"]) == ("trade", "Bo")


@pytest.mark.parametrize(
    ("is_public", "days_later", "is_told"), [(True, 0, False), (False, 9, False), (True, 9, True)]
)
def test_a_traded_card_names_its_event_only_if_that_was_public_and_is_over(
    client, fan_with, event, clock, is_public, days_later, is_told
):
    event.is_public = is_public
    event.save()
    ann, bo = fan_with("Ann", "axe"), fan_with("Bo")
    accepting(offer(ann, bo, "axe"))()
    event.batches.update(revoked=True)  # Or the card's page tells everybody to get it there.
    clock.tick(days_later * 24 * 3600)
    client.force_login(bo)
    for path in ["/cards/axe/", "/binder/export.csv", "/api/v1/binder/copies/"]:
        assert ("Spring Faire" in client.get(path).text) == is_told


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ({"to": "nobody"}, "not-found"),
        ({"to": "ann"}, "invalid"),
        ({"give": []}, "invalid"),
        ({"give": "axe"}, "invalid"),
        ({"give": ["spoon"]}, "not-found"),
        ({"give": ["axe", "axe"]}, "missing"),
        ({"give": ["club"]}, "missing"),
        ({"take": ["axe"]}, "invalid"),
        ({"take": ["bow"] * 10}, "invalid"),
    ],
)
def test_a_bad_offer_is_refused(api_as, fan_with, cards, body, error):
    ann, _ = fan_with("Ann", "axe"), fan_with("Bo")
    collections.set_paper_copies(user_id=ann.pk, character=cards["club"], count=2)
    answer = api_as(ann).post("/api/v1/trades/", {"to": "Bo", "give": ["axe"], **body})
    assert (answer.data["error"], Trade.objects.count()) == (error, 0)


def test_a_trade_that_one_side_cannot_keep_moves_no_card(fan_with, cards):
    ann, bo = fan_with("Ann", "axe"), fan_with("Bo", "bow")
    collections.set_paper_copies(user_id=bo.pk, character=cards["club"], count=1)
    with pytest.raises(Refusal, match="You do not have a copy of Club that can be traded"):
        accepting(offer(ann, bo, "axe", "bow club"))()
    assert (held(ann), held(bo)) == ("axe", "bow club")


@pytest.mark.parametrize(
    ("who", "answer", "status"),
    [
        ("Ann", "accept", 404),
        ("Ann", "decline", 404),
        ("Bo", "withdraw", 404),
        ("Cy", "accept", 404),
        ("Ann", "withdraw", 200),
        ("Bo", "decline", 200),
    ],
)
def test_only_the_right_fan_answers_and_a_closed_offer_stays_closed(
    api_as, fan_with, who, answer, status
):
    fans = {name: fan_with(name, "axe") for name in ["Ann", "Bo", "Cy"]}
    path = f"/api/v1/trades/{offer(fans['Ann'], fans['Bo'], 'axe').pk}"
    assert api_as(fans[who]).post(f"{path}/{answer}/").status_code == status
    assert api_as(fans["Cy"]).get(f"{path}/").status_code == 404
    assert api_as(fans["Bo"]).post(f"{path}/accept/").status_code == (409 if status == 200 else 200)


@pytest.mark.parametrize("how", ["time", "deleted", "suspended"])
def test_an_offer_lapses(api_as, fan_with, clock, how):
    ann, bo = fan_with("Ann", "axe"), fan_with("Bo")
    trade = offer(ann, bo, "axe")
    if how == "time":
        clock.tick(14 * 24 * 3600)
    elif how == "deleted":
        ann.delete()
    else:
        ann.is_active = False
        ann.save()
    assert "lapsed" in api_as(bo).post(f"/api/v1/trades/{trade.pk}/accept/").data["detail"]
    assert not Trade.objects.open().exists()


def test_a_traded_card_outlives_the_account_that_won_it(fan_with):
    ann, bo = fan_with("Ann", "axe"), fan_with("Bo")
    accepting(offer(ann, bo, "axe"))()
    ann.delete()
    (phone := Client()).force_login(bo)
    assert "a trade with a former player" in phone.get("/cards/axe/").text


def test_a_code_still_shows_its_card_after_a_trade_to_a_fan_who_has_left(api_as, fan_with):
    ann, bo = fan_with("Ann", "axe"), fan_with("Bo")
    accepting(offer(ann, bo, "axe"))()
    bo.delete()
    answer = api_as(ann).post("/api/v1/redemptions/", {"code": ann.redemptions.get().code.text})
    assert (answer.status_code, answer.data["card"], held(ann)) == (200, "axe", "")


def test_an_offer_shows_on_its_recipients_home_page_alone(client, fan_with):
    ann, bo = fan_with("Ann", "axe"), fan_with("Bo")
    offer(ann, bo, "axe")
    for fan in (ann, bo):
        client.force_login(fan)
        assert ("1 trade offer" in client.get("/").text) == (fan == bo)


def test_offers_cannot_be_used_to_pester(fan_with):
    ann, bo = fan_with("Ann", "axe"), fan_with("Bo")
    for _ in range(5):
        trade_services.decline(user_id=bo.pk, trade_id=offer(ann, bo, "axe").pk)
    with pytest.raises(Refusal, match="a lot of offers"):
        offer(ann, bo, "axe")
    assert offer(ann, fan_with("Cy"), "axe").status == "open"


class TestMatching:
    def matches(self, api):
        rows = api.get("/api/v1/trades/matches/").data["results"]
        return [(row["name"], row["they_have"], row["they_want"]) for row in rows]

    def test_fans_whose_spares_fit_are_found_those_who_want_something_back_first(
        self, api_as, fan_with, cards
    ):
        me = fan_with("Me", "axe axe", wishes="bow club", matching=True)
        fan_with("Generous", "bow bow club club", matching=True)
        fan_with("Mutual", "bow bow", wishes="axe", matching=True)
        fan_with("Private", "bow bow", wishes="axe")
        only_one = fan_with("Only one", "bow", wishes="axe", matching=True)
        collections.set_paper_copies(user_id=only_one.pk, character=cards["bow"], count=3)
        assert self.matches(api_as(me)) == [
            ("Mutual", ["bow"], ["axe"]),
            ("Generous", ["bow", "club"], []),
        ]

    @pytest.mark.parametrize(("mine", "theirs"), [(True, True), (True, False), (False, True)])
    def test_spares_and_wishes_are_seen_only_when_both_have_opted_in(
        self, client, api_as, fan_with, mine, theirs
    ):
        me = fan_with("Me", "axe", wishes="bow", matching=mine)
        fan_with("Bo", "bow bow club", wishes="axe", matching=theirs)
        client.force_login(me)
        page = client.get("/trades/new/", {"with": "Bo"})
        spares = [choice.character.slug for choice in page.context["their_spares"]]
        seen = (spares, "They want it" in page.text, len(self.matches(api_as(me))))
        assert seen == ((["bow"], True, 1) if mine and theirs else ([], False, 0))


def test_a_refused_offer_keeps_its_ticks_and_an_unknown_name_stays_in_its_field(client, fan_with):
    client.force_login(fan_with("Ann", "axe"))
    fan_with("Bo")
    page = client.post("/trades/new/?with=Bo", {"take": ["bow"]})
    assert "at least one card to give" in page.text
    assert 'aria-label="Get Bow" checked' in page.text
    assert 'value="&lt;b&gt;"' in client.get("/trades/new/", {"with": "<b>"}).text


@pytest.mark.django_db(transaction=True)
class TestRaces:
    def test_of_two_trades_for_an_only_copy_one_goes_through(self, fan_with):
        ann, bo, cy = fan_with("Ann", "axe"), fan_with("Bo", "bow"), fan_with("Cy", "club")
        trades = [offer(ann, bo, "axe", "bow"), offer(cy, ann, "club", "axe")]
        outcomes = at_once(*map(accepting, trades))
        assert Counter(getattr(it, "code", it) for it in outcomes) == {None: 1, "missing": 1}
        assert (held(ann), held(bo), held(cy)) in [("bow", "axe", "club"), ("club", "bow", "axe")]

    def test_control_without_the_lock_both_trades_find_the_copy(self, fan_with, monkeypatch):
        ann = fan_with("Ann", "axe")
        trades = [offer(ann, fan_with(name), "axe") for name in ["Bo", "Cy"]]
        both_found_it = Barrier(2, timeout=30)

        def wait_instead_of_moving(*arguments, **details):
            both_found_it.wait()
            raise InterruptedError

        monkeypatch.setattr(trade_services, "_move_copies", wait_instead_of_moving)
        monkeypatch.setattr(trade_services, "lock_users", lambda *fans: None)
        if connection.vendor == "sqlite":
            monkeypatch.setitem(connection.settings_dict["OPTIONS"], "transaction_mode", "DEFERRED")
        assert list(map(type, at_once(*map(accepting, trades)))) == [InterruptedError] * 2

    def test_accepting_and_withdrawing_at_once_end_one_way(self, fan_with):
        ann, bo = fan_with("Ann", "axe"), fan_with("Bo")
        trade = offer(ann, bo, "axe")
        at_once(
            accepting(trade), partial(trade_services.withdraw, user_id=ann.pk, trade_id=trade.pk)
        )
        assert (Trade.objects.get().status, held(bo)) in [("accepted", "axe"), ("withdrawn", "")]

    def test_a_card_is_either_traded_or_taken_back(self, fan_with):
        ann, bo = fan_with("Ann", "axe"), fan_with("Bo", "bow")
        won = ann.redemptions.get()
        taking = partial(
            code_corrections.take_back, user_id=ann.pk, code=won.code, redemption_id=won.pk
        )
        at_once(accepting(offer(ann, bo, "axe", "bow")), taking)
        assert (held(ann), held(bo)) in [("bow", "axe"), ("", "bow")]

    def test_a_tangle_of_trades_neither_deadlocks_nor_makes_or_loses_a_card(self, fan_with, cards):
        rng, fans = Random(1), [fan_with(f"fan{n}", "axe bow club") for n in range(5)]
        trades = {offer(*rng.sample(fans, 2), *rng.sample(sorted(cards), 2)) for _ in range(20)}
        outcomes = at_once(*map(accepting, trades))
        assert {getattr(it, "code", it) for it in outcomes} == {None, "missing"}
        assert Copy.objects.count() == 15
        for fan in fans:
            expected = Counter(cards.values())
            for trade in Trade.objects.of(fan.pk).filter(outcome="accepted"):
                expected.update(trade.seen_by(fan.pk).takes)
                expected.subtract(trade.seen_by(fan.pk).gives)
            assert Counter(copy.character for copy in fan.copies.all()) == expected
