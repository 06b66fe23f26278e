import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fmsf_site.core import codes

CODE = "JTWM-T524-3WYZ"
bodies = st.text(codes.ALPHABET, min_size=11, max_size=11)


def completed(body):
    [code] = [body + last for last in codes.ALPHABET if not codes.typo_message(body + last)]
    return code


def test_a_code_that_is_already_on_paper_stays_valid():
    assert codes.typo_message(codes.normalise(CODE)) is None


def test_new_codes_are_valid_distinct_and_start_with_a_letter():
    minted = {codes.new_code() for _ in range(1000)}
    assert len(minted) == 1000
    for code in minted:
        assert re.fullmatch(r"[A-Z]\w{3}-\w{4}-\w{4}", codes.format_code(code))
        assert codes.typo_message(code) is None


@pytest.mark.parametrize(
    "typed",
    [
        "ab01-cd10-ef23",
        "ABOI-CDlO-EF23",
        "AB01CD10EF23",
        " AB01 CD10\u00a0EF\u200b23\r\n",
        "AB01\u2013CD10\u2014EF23",
        "\uff21\uff22\uff10\uff11\uff0dCD10-EF23",
        "https://cards.example.org/r/AB01-CD10-EF23",
        "HTTP://192.168.1.5:8000/R/AB01-CD10-EF23/?from=chat#top",
        "http://localhost/r/AB01%20CD10%20EF23",
    ],
)
def test_a_code_reads_the_same_however_it_is_typed(typed):
    assert codes.normalise(typed) == "AB01CD10EF23"


@settings(max_examples=30)
@given(bodies)
def test_one_wrong_character_or_two_swapped_never_make_another_valid_code(body):
    code = completed(body)
    wrong = {code[:n] + other + code[n + 1 :] for n in range(12) for other in codes.ALPHABET}
    swapped = {code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(11)}
    for slip in (wrong | swapped) - {code}:
        assert "mistyped" in codes.typo_message(slip)


def test_a_code_of_the_wrong_length_says_how_long_it_is():
    assert "this has 11" in codes.typo_message(codes.normalise(CODE[:-1]))


@settings(max_examples=30)
@given(bodies, st.integers(0, 10), st.sampled_from(codes.ALPHABET + "U"))
def test_a_typo_leads_back_to_the_code_that_was_meant(body, place, other):
    code = completed(body)
    wrong = {code[:n] + other + code[n + 1 :] for n in (place, 11)}
    swapped = code[:place] + code[place + 1] + code[place] + code[place + 2 :]
    for slip in {*wrong, swapped} - {code}:
        assert code in codes.typo_corrections(slip)
    assert codes.typo_corrections(code) == set()


def test_accents_do_not_count_in_a_word():
    assert codes.normalise("¡Olé!") == codes.normalise("http://x/r/Ol%C3%A9") == "01E"
