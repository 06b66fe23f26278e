"""The Python names that a released manual or migration uses. Users' programs import them."""

from pkgutil import resolve_name

import pytest

PUBLIC_NAMES = {
    "games.bots": "BOTS view_for_bot",
    "games.rules.protocol": "AnyEngine Engine Illegal Json Malformed Move Refused Result",
    "games.rules.registry": "ENGINES game_choices",
    "tournaments.systems.changes": "disqualify drop enter_late report start swap unpair",
    "tournaments.systems.corrections": "correct",
    "tournaments.systems.planning": "check_start suggested_rounds",
    "tournaments.systems.reading": "read",
    "tournaments.systems.record": "Cut Impossible Points Record System",
    "tournaments.systems.results": "Ending Result Table Where",
    "tournaments.systems.tournament": "final_places is_over pair rated_results standings",
    "tournaments.systems.writing": "write write_draw write_standings",
}


@pytest.mark.parametrize(("module", "names"), PUBLIC_NAMES.items())
def test_a_public_name_stays_where_it_was_published(module, names):
    assert set(names.split()) <= set(vars(resolve_name(module)))
