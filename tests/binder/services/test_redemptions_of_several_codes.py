"""Several codes at once, packs drawn by lot, and codes that were entered with no signal."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from django.test import Client

from binder.models.batches import Batch
from binder.models.collections import Copy
from binder.services import booth
from binder.services.batches import mint_batch
from fmsf_site.core import codes

SUNDAY = date(2026, 5, 10)
HOUR = 3600


def several(api, text, **more):
    answer = api.post("/api/v1/redemptions/several/", {"text": text, **more})
    return [(row["status"], row.get("error")) for row in answer.data["results"]]


@pytest.mark.parametrize(
    "retyped",
    [
        str.lower,
        lambda code: code.replace("0", "O").replace("1", "l"),
        lambda code: code.replace("-", " "),
        lambda code: code.replace("-", "\u00a0") + "\u200b\r\n",
        lambda code: code.replace("-", "\n"),
        lambda code: code.replace("-", ""),
        lambda code: code.replace("-", "\u2013", 1).replace("-", "\u2014"),
        lambda code: "".join(chr(ord(character) + 0xFEE0) for character in code),
        lambda code: f"Code: {code}, {code}",
        lambda code: f"Here is your card {code} enjoy",
        lambda code: f" https://cards.example.org/r/{code}/?from=chat ",
    ],
)
def test_a_code_redeems_on_the_page_however_it_is_typed(fan, mint, retyped):
    for browser in (Client(), fan):
        assert (
            "It is yours" in browser.post("/redeem/", {"code": retyped(mint())}, follow=True).text
        )


@pytest.mark.parametrize("blank", ["", " ", "- -", ",\n;"])
def test_a_blank_form_matches_nothing(fan, blank):
    page = fan.post("/redeem/", {"code": blank})
    assert (page.status_code, "Type the code" in page.text) == (400, True)


def test_good_codes_go_through_and_bad_ones_stay_in_the_form(fan, mint):
    withdrawn = mint(revoked=True)
    page = fan.post("/redeem/", {"code": f"{mint()}\n{withdrawn}\n{mint()}"}).text
    assert Copy.objects.count() == 2
    assert "They are yours" in page
    assert "withdrawn" in page
    assert f'value="{withdrawn}"' in page


def test_typos_in_a_paste_do_not_cost_its_good_codes(api, mint):
    slips = [codes.new_code()[:-1] for _ in range(12)]
    assert several(api, "\n".join([*slips, mint()]))[0] == (201, None)


def test_each_wrong_code_in_a_paste_is_a_guess(api):
    answers = several(api, " ".join(codes.new_code() for _ in range(20)))
    assert answers == [(404, "unknown")] * 10 + [(429, "throttled")] * 10


def test_a_guesser_who_has_been_stopped_learns_nothing_from_how_a_paste_is_split(api, live):
    live("Huzzah")
    several(api, " ".join(codes.new_code() for _ in range(10)))
    assert several(api, "huz,zah") == several(api, "ava,st") == [(429, "throttled")] * 2


@pytest.mark.parametrize("word", ["Huzzah, huzzah!", "JTW MT5 243 WYZ 777"])
def test_a_word_that_looks_like_a_list_works_as_it_is_shown(api, client, live, word):
    booth.announce(batch=live(word))
    assert several(api, word) == [(201, None)]
    assert client.post("/redeem/", {"code": word}).status_code == 302


def test_a_word_beside_a_code_counts_and_a_message_around_one_is_no_failure(fan, mint, live):
    booth.announce(batch=live("Huzzah for Zoë"))
    page = fan.post("/redeem/", {"code": f"huzzah for zoe {mint()} with love"}).text
    assert (Copy.objects.count(), "did not work" in page, "“with love”" in page) == (2, False, True)
    assert "Check its spelling" in fan.post("/redeem/", {"code": "huzzah for zoey"}).text


def test_half_an_emoji_is_dropped(api, mint):
    body = f'{{"text": "{mint()}\\nabcd\\ud83d"}}'
    answer = api.post("/api/v1/redemptions/several/", body, content_type="application/json")
    assert [row["status"] for row in answer.json()["results"]] == [201, 404]


def test_a_paste_is_measured_as_it_will_be_read(client, db):
    assert "too much" in client.post("/redeem/", {"code": "\ufdfa" * 4000}).text


def test_too_many_codes_are_refused_before_any_is_spent(fan, mint):
    pasted = " ".join(mint() for _ in range(21))
    page = fan.post("/redeem/", {"code": pasted})
    assert (page.status_code, pasted in page.text, Copy.objects.count()) == (400, True, 0)


def test_a_pack_drawn_by_lot_gives_different_cards_and_the_same_when_asked_again(
    api, event, make_card
):
    batch = mint_batch(event=event, characters=[make_card(slug) for slug in "abcde"], count=20)
    Batch.objects.update(pack_size=2)

    def pack(code):
        given = api.post("/api/v1/redemptions/", {"code": code.text}).data["cards"]
        return frozenset(card["card"] for card in given)

    packs = [pack(code) for code in batch.codes.order_by("pk")]
    assert {len(cards) for cards in packs} == {2}
    assert len(set(packs)) > 1
    assert [pack(code) for code in batch.codes.order_by("pk")] == packs
    assert Copy.objects.count() == 40


@pytest.mark.parametrize(
    ("grace", "hours_late", "hours_offline", "expected"),
    [
        (48, 10, 11, (201, None)),
        (48, 47, 100, (201, None)),
        (48, 10, 9, (410, "expired")),  # It was entered too late.
        (48, 49, 50, (410, "expired")),  # It was sent too late.
        (0, 1, 2, (410, "expired")),
    ],
)
def test_a_code_entered_in_time_with_no_signal_has_the_batchs_grace_period(
    api, mint, clock, grace, hours_late, hours_offline, expected
):
    clock.now = datetime(2026, 5, 11, tzinfo=ZoneInfo("America/Los_Angeles"))
    clock.tick(hours_late * HOUR)
    code = mint(valid_through=SUNDAY, grace_hours=grace)
    assert several(api, code, offline_for=hours_offline * HOUR) == [expected]


def test_no_wait_brings_back_a_revoked_code(api, mint):
    body = {"code": mint(revoked=True), "offline_for": HOUR}
    assert api.post("/api/v1/redemptions/", body).data["error"] == "revoked"


@pytest.mark.parametrize("wait", [-1, 10**30, "soon"])
def test_a_senseless_wait_is_refused(api, mint, wait):
    answer = api.post("/api/v1/redemptions/", {"code": mint(), "offline_for": wait})
    assert (answer.status_code, answer.data["error"]) == (400, "invalid")
