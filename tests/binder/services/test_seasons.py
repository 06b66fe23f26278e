"""Minting a season, and the days on which its slips work."""

from collections import Counter
from datetime import date, timedelta
from functools import partial
from itertools import chain

import pytest

from binder.models.batches import Batch, Code, PrintRun
from binder.models.log import Deed
from binder.services import log
from binder.services.redemptions import refusal_for
from binder.services.seasons import SeasonPlan, mint_season
from fmsf_site.core import codes
from fmsf_site.core.errors import Refusal
from tests.support.races import at_once
from tests.support.seasons import card_of, utc, weekend

pytestmark = pytest.mark.both_databases


@pytest.fixture
def plan(db, clock):
    clock.now = utc(1, 12)
    cards = [card_of("Red", "captain"), card_of("Blue", "duchess"), card_of("", "dragon")]
    events = [weekend("oak", 0, performers=["Red", "Blue"]), weekend("elm", 1, performers=["Red"])]
    return SeasonPlan(events, cards, each=2)


@pytest.fixture
def mint(user):
    return lambda plan, token="a": mint_season(user_id=user.pk, plan=plan, form_token=token)


def minted():
    return Counter(Code.objects.values_list("batch__event__slug", "batch__characters__slug"))


def state(code):
    refusal = refusal_for(Code.objects.get(pk=code.pk))
    return refusal.code if refusal else "works"


def test_each_event_gets_so_many_of_each_card(mint, plan):
    mint(plan)
    cards = ["captain", "duchess", "dragon"]
    assert minted() == {(event, card): 2 for event in ("oak", "elm") for card in cards}
    assert "12 slips, 2 of each card\nEvents: Oak, Elm" in Deed.objects.get().what


def test_or_only_the_cards_of_its_own_performers(mint, plan):
    mint(plan._replace(only_present=True))
    assert minted() == {("oak", "captain"): 2, ("oak", "duchess"): 2, ("elm", "captain"): 2}


@pytest.mark.parametrize(("extra_days", "last"), [(0, 5), (3, 8)])
def test_a_slip_works_on_its_events_days_in_its_zone(mint, plan, clock, extra_days, last):
    mint(plan._replace(extra_days=extra_days))
    code, states = Code.objects.filter(batch__event__slug="oak").first(), []
    for clock.now in [utc(3, 6, 59), utc(3, 7), utc(last, 6, 59), utc(last, 7)]:
        states.append(state(code))
    assert states == ["not-yet", "works", "works", "expired"]


def test_slips_move_with_their_event_unless_their_dates_were_edited(mint, plan):
    oak = plan.events[0]
    mint(plan._replace(extra_days=1))
    oak.batches.filter(characters__slug="dragon").update(valid_through=date(2031, 12, 31))
    Batch.objects.create(
        event=oak, label="Own", valid_from=oak.first_day, valid_through=oak.last_day
    )
    oak.first_day, oak.last_day = date(2031, 6, 6), date(2031, 6, 8)
    oak.save()
    assert {it.label: (str(it.valid_from), str(it.valid_through)) for it in oak.batches.all()} == {
        "Captain": ("2031-06-06", "2031-06-09"),
        "Duchess": ("2031-06-06", "2031-06-09"),
        "Dragon": ("2031-05-03", "2031-12-31"),
        "Own": ("2031-05-03", "2031-05-04"),
    }
    assert {it.valid_from for it in plan.events[1].batches.all()} == {date(2031, 5, 10)}


def test_one_form_mints_one_plan_once(mint, plan):
    first, again = mint(plan), mint(plan)
    assert (first.is_new, again.is_new, again.run) == (True, False, first.run)
    assert mint(plan._replace(each=1)).is_new
    assert mint(plan, token="another").is_new
    assert Code.objects.count() == 12 + 6 + 12


@pytest.mark.django_db(transaction=True)
def test_taps_at_the_same_moment_mint_once(mint, plan):
    results = at_once(*[partial(mint, plan)] * 4)
    assert Counter(result.is_new for result in results) == {True: 1, False: 3}
    assert Code.objects.count() == 12


def test_a_failure_at_the_end_mints_nothing(mint, plan, monkeypatch):
    monkeypatch.setattr(log, "record", lambda **_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        mint(plan)
    assert [it.objects.count() for it in (PrintRun, Batch, Code)] == [0, 0, 0]


def test_a_code_that_exists_already_is_replaced(mint, plan, monkeypatch):
    texts = chain([codes.new_code()] * 3, iter(codes.new_code, None))
    monkeypatch.setattr(codes, "new_code", lambda: next(texts))
    mint(plan)
    assert list(minted().values()) == [2] * 6


def test_what_cannot_be_minted_is_refused_with_the_reason(mint, plan, settings, clock):
    def reason(plan):
        with pytest.raises(Refusal) as refusal:
            mint(plan)
        return refusal.value.detail

    assert "makes no slips" in reason(plan._replace(cards=plan.cards[2:], only_present=True))
    settings.FMSF_MAX_SEASON_SLIPS = 11
    assert "That is 12 slips, and the most at once is 11" in reason(plan)
    settings.FMSF_MAX_SEASON_BATCHES = 5
    assert "6 pairs of an event and a card" in reason(plan)
    clock.now += timedelta(days=5)
    assert "Oak is over" in reason(plan)
    assert not PrintRun.objects.exists()
