"""The sum in docs/security.md: whose wrong guesses hold up which codes."""

from collections import Counter
from datetime import timedelta
from functools import partial
from itertools import count

import pytest

from binder.services import booth
from binder.services.redemptions import redeem_all
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.core import codes
from fmsf_site.core.errors import NotForGuests
from tests.support.races import at_once
from tests.support.site import ROOT

pytestmark = pytest.mark.django_db
browsers = count()


def outcomes(text, *, user=None, browser=None, address="192.0.2.1", **more):
    """Enter text, by default as a visitor with new cookies."""
    key = "" if user else browser or f"browser {next(browsers)}"
    attempts = redeem_all(
        user_id=user and user.pk, browser_key=key, pasted=str(text), address=address, **more
    )
    return [outcome for _, outcome in attempts]


def enter(text, **who):
    return ", ".join(getattr(it, "code", "card") for it in outcomes(text, **who))


def words(count):
    return [f"wrong{chr(0x4E00 + number)}" for number in range(count)]


def spend_the_guests_guesses():
    assert [enter(codes.new_code()) for _ in range(11)] == ["unknown"] * 10 + ["throttled"]


@pytest.fixture
def huzzah(live, settings):
    settings.FMSF_SPELLINGS_PER_ADDRESS, settings.FMSF_SPELLINGS_BY_GUESTS = 20, 30
    booth.announce(batch=live("Huzzah"))


class TestMintedAndRotatingCodes:
    def test_nobody_elses_guesses_hold_one_up(self, mint, live, user, settings, imported):
        settings.FMSF_MISSES_PER_ADDRESS = 5
        imported("FAIRE-2026-A7")
        spend_the_guests_guesses()
        shown = booth.upcoming_codes(batch=live())[0]
        for who in [{"browser": "hers"}, {"user": make_guest()}, {"user": user}]:
            for typo in words(4):
                enter(typo, **who)
            assert [enter(mint(), **who), enter(shown, **who)] == ["card", "card"]

    def test_ten_of_ones_own_do(self, mint):
        for _ in range(10):
            enter(codes.new_code(), browser="hers")
        assert enter(mint(), browser="hers") == "throttled"

    @pytest.mark.parametrize(("wrong", "answer"), [(2, "card"), (3, "throttled")])
    def test_a_request_with_new_cookies_tries_only_three(self, mint, wrong, answer):
        pasted = " ".join([*(codes.new_code() for _ in range(wrong)), mint()])
        assert enter(pasted) == "unknown, " * wrong + answer

    def test_so_does_one_by_a_new_account_at_a_guessers_address(self, mint, user, settings):
        settings.FMSF_MISSES_PER_ADDRESS = 0
        pasted = " ".join([*(codes.new_code() for _ in range(3)), mint()])
        assert enter(pasted, user=user) == "unknown, " * 3 + "throttled"

    def test_a_slips_typo_is_always_called_one(self, mint, imported):
        spend_the_guests_guesses()
        assert enter("JTWM-T524-3WY") == "unknown"
        imported("FAIRE-2026-A7")
        assert "looks mistyped" in outcomes("JTWM-T524-3WY")[0].detail

    def test_the_manual_has_the_number_of_codes(self):
        letters = sum(map(str.isalpha, codes.ALPHABET))
        possible = letters * len(codes.ALPHABET) ** (codes.LENGTH - 2)
        assert f"{possible:,}" in (ROOT / "docs" / "security.md").read_text("utf-8")


class TestCodesThatCanBeGuessed:
    def test_new_cookies_guests_and_addresses_get_ten_answers_between_them(self, imported, live):
        live("Huzzah")
        code = imported("FAIRE-2026-A7")
        answers = [
            enter(word, address=f"192.0.2.{n}", user=make_guest() if n % 2 else None)
            for n, word in enumerate([*words(12), code, "huzzah"])
        ]
        assert answers == ["unknown"] * 10 + ["throttled"] * 4

    def test_looking_like_a_minted_one_is_no_way_round(self, imported, live):
        booth.announce(batch=live("Huzzah"))
        code = imported(codes.new_code())
        spend_the_guests_guesses()
        assert outcomes(code)[0].detail == outcomes(codes.new_code())[0].detail

    @pytest.mark.parametrize("as_account", [False, True])
    def test_one_that_is_held_up_counts_as_a_wrong_one(
        self, imported, mint, user, settings, as_account
    ):
        """Or the guesser's next code would tell them which it was."""
        settings.FMSF_MISSES_PER_ADDRESS = 5
        code, who = imported("FAIRE-2026-A7"), {"user": user if as_account else make_guest()}
        spend_the_guests_guesses()
        for text in [*words(9), code]:
            enter(text, **who)
        assert enter(mint(), **who) == "throttled"


@pytest.mark.usefixtures("huzzah")
class TestWhileAWordRuns:
    def test_a_crowds_typos_send_nobody_to_sign_up(self):
        for typo in words(15) * 3:
            [refusal] = outcomes(typo)
            assert (refusal.code, "Check its spelling" in refusal.detail) == ("unknown", True)
        assert enter("huzzah") == "card"

    def test_an_address_has_only_so_many_spellings_and_so_have_all(self):
        def guess(address):
            return Counter(enter(f"{word}{address}", address=address) for word in words(25))

        assert guess("a") == {"unknown": 20, "throttled": 5}
        assert isinstance(outcomes("huzzah", address="a")[0], NotForGuests)
        assert enter("huzzah", address="c") == "card"
        assert guess("b") == {"unknown": 10, "throttled": 15}
        assert enter("huzzah", address="c") == "throttled"

    def test_one_browser_cannot_use_them_up(self):
        for word in words(40):
            enter(word, browser="his")
        assert enter("huzzah") == "card"

    def test_pieces_that_were_tried_before_make_no_free_guess(self):
        pieces = words(5)
        for text in [f"{one},{other}" for one in pieces for other in pieces]:
            enter(text)
        assert enter("huz,zah") == "throttled, throttled"

    def test_the_extra_guesses_open_nothing_else(self, imported, live):
        live("Avast")
        imported("FAIRE-2026-A7")
        spend_the_guests_guesses()
        for right, wrong in [("FAIRE-2026-A7", "FAIRE-2026-A8"), ("avast", "avant")]:
            [held], [missed] = outcomes(right), outcomes(wrong)
            assert (held.status, held.as_json()) == (missed.status, missed.as_json())
            assert "try it again in" in held.detail
        assert enter("av,ast") == enter("av,ant")

    def test_a_kept_code_that_is_held_up_is_not_called_wrong(self, imported):
        code = imported("FAIRE-2026-A7")
        spend_the_guests_guesses()
        assert enter(code, offline_for=timedelta(hours=1)) == "throttled"

    def test_they_end_with_it(self, clock):
        spend_the_guests_guesses()
        clock.tick(11 * 60)
        assert [enter("wrong"), enter("huzzah")] == ["throttled"] * 2

    @pytest.mark.django_db(transaction=True)
    def test_guesses_sent_side_by_side_get_no_more_answers(self):
        spend_the_guests_guesses()
        answers = at_once(*[partial(outcomes, word) for word in words(15)])
        assert Counter(it.code for [it] in answers) == {"unknown": 9, "throttled": 6}
