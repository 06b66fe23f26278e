"""A chat message with a code in it, pasted whole."""

import pytest
from django.test import Client

from binder.models.batches import Batch
from binder.models.collections import Copy
from binder.services import booth
from binder.services.code_import import import_codes
from fmsf_site.core import codes
from tests.support.site import PASSWORD

CHAT = """[10/05/2026, 14:02:11] Grandma: Hello dear, what a day, such heat, such crowds
we saw the jousting, the falcons, the mud show, those jugglers, and the fencers
ring +15551234567, or write, whichever suits, no hurry, truly
here it comes, {code}, hope it works, tell your brother, tell your mother, tell robin2012
be good, eat well, sleep tight, mind the dog, see you at 10:30am, much love"""


def several(api, text):
    return api.post("/api/v1/redemptions/several/", {"text": text}).data["results"]


def wrong_guesses_left(api):
    answers = [api.post("/api/v1/redemptions/", {"code": f"guess {n}"}) for n in range(11)]
    return sum(answer.status_code == 404 for answer in answers)


@pytest.mark.parametrize(("word", "left"), [("", 10), ("Huzzah", 8)])
def test_messages_give_their_cards_and_lock_nobody_out(api, fan, mint, live, word, left):
    live(word)
    for _ in range(3):
        assert "It is yours" in fan.post("/redeem/", {"code": CHAT.format(code=mint())}).text
    assert Copy.objects.count() == 3
    assert wrong_guesses_left(api) == left


def test_nor_does_a_message_that_waited_for_a_sign_in(api, user, mint, live, accounts_only):
    live("Huzzah")
    visitor = Client()
    visitor.post("/redeem/", {"code": CHAT.format(code=f"https://cards.test/r/{mint(uses=100)}")})
    visitor.post("/accounts/login/", {"login": user.username, "password": PASSWORD})
    assert (Copy.objects.count(), wrong_guesses_left(api)) == (1, 8)


def test_nor_does_one_with_an_imported_code(api, event, card):
    batch = Batch.objects.create(event=event, kind=Batch.Kind.IMPORTED)
    batch.characters.add(card)
    import_codes(batch=batch, spellings=["FAIRE-2026-A7"])
    several(api, CHAT.format(code="FAIRE-2026-A7"))
    assert (Copy.objects.count(), wrong_guesses_left(api)) == (1, 8)


def test_a_message_with_no_code_leaves_half_of_the_guesses(api, live):
    live("Huzzah")
    several(api, CHAT.format(code="oops"))
    assert wrong_guesses_left(api) == 5


def test_only_the_code_of_a_message_is_said_to_have_failed(api, fan, mint):
    text = f"Hello dear, here it comes, {(code := mint(revoked=True))}, much love"
    assert fan.post("/redeem/", {"code": text}).context["code"] == code
    assert [row["code"] for row in several(api, text) if not row["is_prose"]] == [code]


@pytest.mark.parametrize("known", ["minted", "word"])
def test_a_known_code_buys_no_free_guesses_at_a_word(api, mint, live, known):
    booth.announce(batch=live("Avast"))
    booth.announce(batch=live("Avast ye lubbers"))
    code = mint() if known == "minted" else "avast"
    for n in range(10):
        several(api, f"{code}, ye {'abcdefghjk'[n] * 5}")
    several(api, f"{code}, avast ye lubbers" if known == "minted" else "avast, ye lubbers")
    assert Copy.objects.count() == 1


def test_wrong_minted_codes_in_a_message_all_count(api):
    rows = several(api, "try these, " + ", ".join(codes.new_code() for _ in range(12)))
    assert [row["status"] for row in rows].count(404) == 10


@pytest.mark.parametrize(
    "message", ["Your code:{}. Enjoy!", "look👉{}👈", "here it is—{}—have fun", "try this...{}"]
)
def test_a_code_with_no_space_around_it_is_found(fan, mint, live, message):
    live("Huzzah")
    page = fan.post("/redeem/", {"code": message.format(mint())}, follow=True).text
    assert ("It is yours" in page, "did not work" in page) == (True, False)


@pytest.mark.parametrize("stamp", ["Today at 2:02 PM", "14:19:11] Pal B: we"])
def test_a_time_stamp_that_passes_the_check_by_chance_is_no_code(api, mint, stamp):
    assert not codes.typo_message(codes.normalise(stamp))
    rows = several(api, f"{stamp}\n{(code := mint())}")
    assert [row["code"] for row in rows if not row.get("is_prose")] == [code]
