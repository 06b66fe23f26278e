from tournaments.systems.ratings import Skill, rate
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
