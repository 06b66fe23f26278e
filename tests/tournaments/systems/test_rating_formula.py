from collections import defaultdict
from random import Random

import pytest
from openskill.models import PlackettLuce

from tournaments.systems.rating_formula import Skill, rate
from tournaments.systems.results import Result


def beats(winner, loser):
    return Result((winner, loser), (winner,))


def test_a_newcomer_has_1000_and_a_result_moves_both_players():
    skills = rate([beats("a", "b")])
    assert skills["a"].rating > Skill().rating == 1000 > skills["b"].rating
    assert [(skill.played, skill.won) for skill in skills.values()] == [(1, 1), (1, 0)]


def test_beating_a_stronger_player_counts_for_more():
    skills = rate([*[beats("strong", "weak")] * 5, beats("a", "strong"), beats("b", "weak")])
    assert skills["a"].rating > skills["b"].rating


def test_at_a_larger_table_the_losers_tie():
    skills = rate([Result(("a", "b", "c"), ("b",))])
    assert skills["b"].rating > skills["a"].rating == skills["c"].rating


def test_it_agrees_with_openskill_at_tables_of_every_size_and_any_number_of_winners():
    rng, model, results = Random(6), PlackettLuce(), []
    theirs = defaultdict(model.rating)
    for _ in range(2000):
        seats = rng.sample(range(30), rng.randint(2, 8))
        winners = rng.sample(seats, rng.choice([1, 1, rng.randint(0, len(seats))]))
        results.append(Result(tuple(seats), tuple(winners)))
        ranks = [1 if seat in winners else 2 for seat in seats]
        after = model.rate([[theirs[seat]] for seat in seats], ranks=ranks)
        theirs.update((seat, rating) for seat, [rating] in zip(seats, after, strict=True))
    for seat, skill in rate(results).items():
        assert (skill.mu, skill.sigma) == pytest.approx(
            (theirs[seat].mu, theirs[seat].sigma), abs=1e-9
        )
