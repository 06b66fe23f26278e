"""What replacing a booth's link does to the codes that the old link gave out."""

from datetime import timedelta

import pytest

from binder.base.refusals import Refusal
from binder.models import Batch, Copy
from binder.services import booth
from binder.services.redeeming import redeem


@pytest.fixture
def replace(admin_client):
    def replace(batch):
        admin_client.post(f"/admin/binder/batch/{batch.pk}/link/")
        return Batch.objects.get(pk=batch.pk)

    return replace


@pytest.fixture
def outcome(make_user):
    def outcome(code, **when):
        try:
            redeem(user_id=make_user().pk, typed=code.text, **when)
        except Refusal as refusal:
            return refusal.as_json()["error"]
        return "given"

    return outcome


def test_no_code_from_the_old_link_works_and_the_new_link_has_its_own(
    live, replace, outcome, clock
):
    batch = live()
    old = booth.coming_codes(batch=batch)
    new = booth.coming_codes(batch=replace(batch))
    assert (len(new), set(old) & set(new)) == (booth.CODES_AHEAD, set())
    clock.tick(1)
    assert [outcome(old[0]), outcome(new[0])] == ["expired", "given"]
    clock.tick(60)
    assert [outcome(old[2]), outcome(new[2])] == ["revoked", "given"]
    assert outcome(old[2], offline_for=timedelta(hours=1)) == "revoked"


def test_a_fan_who_scanned_before_still_gets_the_card(live, replace, outcome, clock):
    batch = live()
    code, scanned_at = booth.coming_codes(batch=batch)[0], clock.now
    assert outcome(code) == "given"
    clock.tick(1)
    replace(batch)
    clock.tick(10)
    assert outcome(code, entered_at=clock.now) == "expired"
    assert outcome(code, entered_at=scanned_at) == "given"
    assert outcome(code, offline_for=timedelta(seconds=11)) == "given"
    assert Copy.objects.count() == 3


def test_replacing_gives_an_earlier_code_no_more_time(live, replace, outcome, clock):
    batch = live()
    code = booth.coming_codes(batch=batch)[0]
    clock.tick(3600)
    replace(batch)
    assert outcome(code, offline_for=timedelta(seconds=5)) == "expired"


def test_a_request_that_began_with_the_old_link_gets_no_new_codes(live, replace, clock):
    stale = live()
    booth.coming_codes(batch=replace(replace(stale)))
    assert booth.coming_codes(batch=stale) == []


def test_a_running_word_stops_until_the_new_link_starts_it(live, replace, outcome, clock):
    booth.announce(batch=(batch := live("Huzzah")))
    batch = replace(batch)
    clock.tick(1)
    assert outcome(batch.codes.get()) == "expired"
    booth.announce(batch=batch)
    assert outcome(batch.codes.get()) == "given"
