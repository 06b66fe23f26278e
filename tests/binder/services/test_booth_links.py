"""What replacing a booth's link does to the codes that the old link gave out."""

from datetime import timedelta

import pytest
from django.test import Client

from binder.models.batches import Batch
from binder.models.collections import Copy
from binder.services import booth
from binder.services.redemptions import redeem_all
from fmsf_site.core.errors import Refusal
from tests.support.guests import sign_up


@pytest.fixture
def replace(admin_client):
    def replace(batch):
        admin_client.post(f"/admin/binder/batch/{batch.pk}/link/")
        return Batch.objects.get(pk=batch.pk)

    return replace


@pytest.fixture
def outcome(make_user):
    def outcome(code, **when):
        [(_, result)] = redeem_all(user_id=make_user().pk, pasted=code.text, **when)
        return result.as_json()["error"] if isinstance(result, Refusal) else "given"

    return outcome


def test_no_code_from_the_old_link_works_and_the_new_link_has_its_own(
    live, replace, outcome, clock
):
    batch = live()
    old = booth.upcoming_codes(batch=batch)
    new = booth.upcoming_codes(batch=replace(batch))
    assert (len(new), set(old) & set(new)) == (booth.CODES_AHEAD, set())
    clock.tick(1)
    assert [outcome(old[0]), outcome(new[0])] == ["revoked", "given"]
    clock.tick(60)
    assert [outcome(old[2]), outcome(new[2])] == ["revoked", "given"]
    assert outcome(old[2], offline_for=timedelta(hours=1)) == "revoked"


def test_only_an_entry_that_the_site_saw_before_still_counts(live, replace, outcome, clock):
    batch = live()
    code, scanned_at = booth.upcoming_codes(batch=batch)[0], clock.now
    assert outcome(code) == "given"
    clock.tick(1)
    replace(batch)
    clock.tick(10)
    assert outcome(code, entered_at=clock.now) == "revoked"
    assert outcome(code, entered_at=scanned_at) == "given"
    assert outcome(code, offline_for=timedelta(seconds=11)) == "revoked"
    assert Copy.objects.count() == 2


@pytest.mark.parametrize("word", ["", "Huzzah"])
def test_a_visitor_who_was_heard_gets_the_card_and_a_later_claim_does_not(
    live, replace, clock, word
):
    batch = live(word)
    if word:
        booth.announce(batch=batch)
    code = batch.codes.get() if word else booth.upcoming_codes(batch=batch)[0]
    honest, holder = Client(), Client()
    clock.tick(3600)
    honest.post("/redeem/", {"code": code.text, "offline_for": 3600})
    clock.tick(1)
    replace(batch)
    clock.tick(1)
    holder.post("/redeem/", {"code": code.text, "offline_for": 3602})
    sign_up(honest, "Robin")
    sign_up(holder, "Guy")
    assert [copy.owner.username for copy in Copy.objects.all()] == ["Robin"]


def test_replacing_gives_an_earlier_code_no_more_time(live, replace, outcome, clock):
    batch = live()
    code = booth.upcoming_codes(batch=batch)[0]
    clock.tick(3600)
    replace(batch)
    assert outcome(code, entered_at=clock.now - timedelta(seconds=5)) == "expired"


def test_a_request_that_began_with_the_old_link_gets_no_new_codes(live, replace, clock):
    stale = live()
    booth.upcoming_codes(batch=replace(replace(stale)))
    assert booth.upcoming_codes(batch=stale) == []


def test_a_running_word_stops_until_the_new_link_starts_it(live, replace, outcome, clock):
    booth.announce(batch=(batch := live("Huzzah")))
    batch = replace(batch)
    clock.tick(1)
    assert outcome(batch.codes.get()) == "revoked"
    booth.announce(batch=batch)
    assert outcome(batch.codes.get()) == "given"
