"""The rotating QR code and the stage word."""

from collections import Counter
from datetime import date
from functools import partial

import pytest

from binder.models.batches import Batch
from binder.models.collections import Copy
from binder.models.log import Deed
from binder.services import booth
from binder.services.redemptions import redeem
from tests.support.races import at_once


def post(api, code, **more):
    answer = api.post("/api/v1/redemptions/", {"code": str(code), **more})
    return answer.status_code, answer.data.get("error")


def shown(client, batch, **query):
    return client.get(f"/booth/{batch.booth_key}/codes.json", query).json()


class TestRotating:
    def test_a_code_works_from_when_it_is_shown_until_two_minutes_after(
        self, client, api_as, make_user, live, clock
    ):
        now, later = shown(client, live())["codes"][:2]
        assert now["from"] <= clock.now.timestamp() < now["until"] == later["from"]
        assert post(api_as(make_user()), later["text"]) == (409, "not-yet")
        clock.tick(now["until"] + 119 - clock.now.timestamp())
        assert post(api_as(make_user()), now["text"]) == (201, None)
        clock.tick(2)
        assert post(api_as(make_user()), now["text"]) == (410, "expired")
        assert post(api_as(make_user()), now["text"], offline_for=60) == (201, None)

    def test_a_fan_who_stays_at_the_booth_gets_the_card_once(self, api, live, clock):
        first, second = booth.upcoming_codes(batch=live())[:2]
        assert post(api, first) == (201, None)
        clock.tick(30)
        assert post(api, second) == (200, None)
        assert Copy.objects.count() == 1

    def test_two_phones_show_the_same_codes_and_fetch_only_new_ones(self, client, live, clock):
        batch = live()
        codes = shown(client, batch)["codes"]
        assert shown(client, batch)["codes"] == codes
        clock.tick(60)
        assert len(shown(client, batch, after=int(codes[-1]["from"]))["codes"]) == 2

    @pytest.mark.parametrize(
        ("terms", "error"),
        [
            ({"revoked": True}, "revoked"),
            ({"valid_from": date(2999, 1, 1)}, "not-yet"),
            ({"valid_through": date(2001, 1, 1)}, "expired"),
        ],
    )
    def test_a_batch_that_does_not_work_now_shows_no_code(self, client, live, terms, error):
        batch = live(**terms)
        assert (shown(client, batch)["error"], batch.codes.count()) == (error, 0)

    @pytest.mark.django_db(transaction=True)
    def test_two_codes_sent_at_once_give_one_card(self, user, live, clock):
        codes = booth.upcoming_codes(batch=live())[:2]
        clock.tick(30)
        calls = [partial(redeem, user_id=user.pk, typed=code.text) for code in codes] * 5
        assert Counter(outcome.is_new for outcome in at_once(*calls)) == {True: 1, False: 9}

    @pytest.mark.django_db(transaction=True)
    def test_phones_that_ask_at_once_agree(self, live, clock):
        first, *others = at_once(*[partial(booth.upcoming_codes, batch=live())] * 5)
        assert (len(first), others) == (booth.CODES_AHEAD, [first] * 4)


class TestWord:
    def test_it_works_for_its_minutes_once_for_each_fan(
        self, client, api, api_as, make_user, live, clock
    ):
        batch = live("Have at thee, knave!", word_minutes=5)
        assert post(api, "have at thee knave") == (409, "not-yet")
        client.post(f"/booth/{batch.booth_key}/")
        assert [post(api, "HAVE AT THEE KNAVE") for _ in "ab"] == [(201, None), (200, None)]
        clock.tick(5 * 60 + 1)
        latecomer = api_as(make_user())
        assert post(latecomer, "haveattheeknave") == (410, "expired")

        client.post(f"/booth/{batch.booth_key}/")
        assert [post(fan, "haveattheeknave")[0] for fan in (api, latecomer)] == [200, 201]
        assert shown(client, batch)["redeemed"] == 2
        assert Deed.objects.filter(kind="announced", who="the booth").count() == 2

    def test_a_word_with_a_comma_is_one_code_and_its_link_keeps_its_spelling(self, fan, live):
        booth.announce(batch=(batch := live("Hello, lords/ladies?")))
        assert 'value="Hello-lords-ladies"' in fan.get(batch.codes.get().get_absolute_url()).text
        page = fan.post("/redeem/", {"code": "hello, lords ladies"}, follow=True)
        assert "It is yours" in page.text

    def test_opening_the_performers_page_starts_nothing(self, client, live):
        batch = live("Huzzah")
        assert "Huzzah" in client.get(f"/booth/{batch.booth_key}/").text
        assert batch.codes.get().opens_at is None


class TestAdmin:
    def add(self, admin_client, card, event, kind, **form):
        form = {"event": event.pk, "characters": [card.pk], "uses": 50, "word_minutes": 5, **form}
        return admin_client.post(f"/admin/binder/batch/add/?kind={kind}", form, follow=True).text

    @pytest.mark.parametrize("kind", ["word", "rotating"])
    def test_the_performers_link_needs_no_login_and_can_be_replaced(
        self, admin_client, client, card, event, kind
    ):
        page = self.add(admin_client, card, event, kind, word="Huzzah")
        batch = Batch.objects.get(kind=kind)
        link = f"/booth/{batch.booth_key}/"
        assert (link in page, client.get(link).status_code) == (True, 200)
        admin_client.post(f"/admin/binder/batch/{batch.pk}/link/")
        assert client.get(link).status_code == client.get(f"{link}codes.json").status_code == 404

    @pytest.mark.parametrize(
        ("word", "complaint"),
        [
            ("hell0 W-O-R-L-D", "reads the same as Hello world"),
            ("Hi!", "needs at least 4"),
            ("- - - -", "has 0 letters"),
        ],
    )
    def test_a_bad_word_is_refused(self, admin_client, card, event, live, word, complaint):
        live("Hello world")
        assert complaint in self.add(admin_client, card, event, "word", word=word)
        assert Batch.objects.count() == 1

    def test_a_word_that_reads_like_a_minted_code_is_refused(self, admin_client, card, event, mint):
        page = self.add(admin_client, card, event, "word", word=mint().lower())
        assert "reads the same" in page
