from collections import Counter
from datetime import date, datetime
from functools import partial
from threading import Barrier
from zoneinfo import ZoneInfo

import pytest
from django.db import connection

from binder.models.cards import Character
from binder.models.collections import Copy
from binder.services import redemptions
from binder.services.batches import mint_batch
from binder.services.redemptions import redeem
from fmsf_site.core import codes
from tests.support.races import at_once
from tests.support.site import eventually

SUNDAY = date(2026, 5, 10)


def post(api, code):
    answer = api.post("/api/v1/redemptions/", {"code": code})
    return answer.status_code, answer.data.get("error") or answer.data["card"]


def test_a_code_gives_its_card_once_however_often_it_is_sent(api, mint):
    code = mint()
    assert [post(api, code), post(api, code.lower())] == [(201, "duellist"), (200, "duellist")]
    post(api, mint())
    binder = api.get("/api/v1/binder/").data
    assert [(row["card"], row["count"]) for row in binder["results"]] == [("duellist", 2)]
    assert binder["next"] is None


def test_a_binder_holds_only_its_owners_cards(api, api_as, make_user, mint):
    code = mint(uses=2)
    post(api, code)
    other = api_as(make_user())
    assert other.get("/api/v1/binder/").data["results"] == []
    post(other, code)
    assert other.get("/api/v1/binder/").data["results"][0]["count"] == 1


def test_a_pack_gives_one_of_each(api, card, event):
    pack = [card, Character.objects.create(name="The Fool", slug="fool")]
    code = mint_batch(event=event, characters=pack, count=1).codes.get()
    answer = api.post("/api/v1/redemptions/", {"code": code.text}).data
    assert [given["card"] for given in answer["cards"]] == ["duellist", "fool"]


@pytest.mark.parametrize("code", ["", " ", "---", " \u2013 \u200b", None])
def test_an_empty_code_is_blank(api, code):
    assert post(api, code) == (400, "blank")


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ({"revoked": True}, (410, "revoked")),
        ({"valid_from": date(2999, 1, 1)}, (409, "not-yet")),
        ({"valid_through": date(2001, 1, 1)}, (410, "expired")),
    ],
)
def test_a_code_that_does_not_work_now_says_why(api, mint, terms, expected):
    assert post(api, mint(**terms)) == expected
    assert not Copy.objects.exists()


def test_an_unknown_code_is_told_from_a_mistyped_one(api, mint):
    code = mint()
    slip = code[:-1] + ("2" if code[-1] != "2" else "3")
    for typed, words in [
        (slip, "mistyped"),
        (codes.new_code(), "No card has"),
        ("é\0", "mistyped"),
    ]:
        answer = api.post("/api/v1/redemptions/", {"code": typed})
        assert (answer.status_code, answer.data["error"]) == (404, "unknown")
        assert words in answer.data["detail"]


def test_a_used_code_stays_used_when_its_fan_is_deleted(api, api_as, make_user, mint):
    code, first = mint(), make_user()
    post(api_as(first), code)
    assert post(api, code) == (409, "used")
    first.delete()
    assert post(api, code) == (409, "used")


def test_days_are_counted_at_the_faire(api, mint, clock):
    clock.now = datetime(2026, 5, 10, 23, 30, tzinfo=ZoneInfo("America/Los_Angeles"))
    clock.now = clock.now.astimezone(ZoneInfo("UTC"))
    code = mint(valid_from=SUNDAY, valid_through=SUNDAY)
    assert post(api, code)[0] == 201
    clock.tick(31 * 60)
    assert post(api, mint(valid_through=SUNDAY)) == (410, "expired")
    assert post(api, code)[0] == 200


@pytest.mark.django_db(transaction=True)
class TestRaces:
    def crowd(self, users, code):
        outcomes = at_once(*[partial(redeem, user_id=user.pk, typed=code) for user in users])
        return Counter(getattr(outcome, "code", None) or outcome.is_new for outcome in outcomes)

    @pytest.mark.parametrize("uses", [1, 5])
    def test_twenty_fans_at_once_get_exactly_the_codes_uses(self, make_user, mint, uses):
        outcomes = self.crowd([make_user() for _ in range(20)], mint(uses=uses))
        assert outcomes == {True: uses, "used": 20 - uses}
        assert Copy.objects.count() == uses

    def test_a_request_sent_many_times_gives_one_card_and_every_answer_is_yes(self, user, mint):
        assert self.crowd([user] * 20, mint()) == {True: 1, False: 19}
        assert Copy.objects.count() == 1

    def test_control_without_the_lock_two_fans_both_pass_the_check(
        self, make_user, mint, monkeypatch
    ):
        both_checked, check = Barrier(2, timeout=30), redemptions._check_usable

        def check_and_wait(*arguments):
            check(*arguments)
            both_checked.wait()
            raise InterruptedError

        monkeypatch.setattr(redemptions, "_check_usable", check_and_wait)
        monkeypatch.setattr(redemptions, "_lock_code", lambda code: None)
        if connection.vendor == "sqlite":
            monkeypatch.setitem(connection.settings_dict["OPTIONS"], "transaction_mode", "DEFERRED")
        code = mint()
        outcomes = at_once(*[partial(redeem, user_id=make_user().pk, typed=code) for _ in "ab"])
        assert [type(outcome) for outcome in outcomes] == [InterruptedError] * 2


class TestGuessing:
    def test_ten_misses_stop_an_account_even_with_a_right_code(self, api, mint):
        assert {post(api, codes.new_code()) for _ in range(10)} == {(404, "unknown")}
        answer = api.post("/api/v1/redemptions/", {"code": mint()})
        assert (answer.status_code, answer.data["error"]) == (429, "throttled")
        assert 0 < int(answer["Retry-After"]) <= 600

    def test_right_codes_never_count(self, api, mint):
        assert {post(api, mint())[0] for _ in range(15)} == {201}

    def test_a_guesser_does_not_lock_out_the_crowd_at_their_address(self, api_as, make_user, mint):
        guesser, fan = api_as(make_user()), api_as(make_user())
        for _ in range(210):
            post(guesser, codes.new_code())
        assert [post(fan, "oops")[0], post(fan, mint())[0]] == [404, 201]

        second_account = api_as(make_user())
        assert [post(second_account, codes.new_code())[0] for _ in range(4)] == [404, 404, 404, 429]

    def test_the_limit_lapses(self, api, mint, settings):
        settings.FMSF_GUESSING_WINDOW, settings.FMSF_MISSES_PER_ACCOUNT = 2, 1
        code = mint()
        eventually(lambda: post(api, "wrong")[0] == 429)
        assert eventually(lambda: post(api, code)[0] == 201)

    @pytest.mark.django_db(transaction=True)
    def test_guesses_sent_side_by_side_get_no_more_answers(self, user):
        outcomes = at_once(*[partial(redeem, user_id=user.pk, typed="wrong")] * 25)
        assert Counter(refusal.code for refusal in outcomes) == {"unknown": 10, "throttled": 15}
