import pytest

from games.rules.protocol import Malformed
from games.rules.records import replay
from tests.support import stacked_decks

CASES = stacked_decks.cases()


@pytest.mark.parametrize("case", CASES, ids=range(1, len(CASES) + 1))
def test_a_reference_record_has_its_expected_outcome(case):
    outcome = replay(case)
    assert {field: outcome[field] for field in case["expect"]} == case["expect"]
    assert outcome["ok"] or outcome["reason"].endswith(".")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"format": 2}, '"format"'),
        ({"format": True}, '"format"'),
        ({"game": "chess"}, '"game"'),
        ({"seats": 1}, '"seats"'),
        ({"seats": 9}, '"seats"'),
        ({"seats": 3}, "108 cards"),
        ({"first": 2}, '"first"'),
        ({"deck": ["wild"] * 54}, "54 cards"),
        ({"deck": [["wild"]]}, "not a card"),
        ({"to": 0}, '"to"'),
        ({"moves": None}, '"moves"'),
    ],
)
def test_a_record_with_no_match_in_it_is_malformed(change, complaint):
    with pytest.raises(Malformed, match=complaint):
        replay(CASES[0] | change)
