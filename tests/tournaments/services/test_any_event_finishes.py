"""Whatever is done to a tournament, it finishes, and its rows and places follow its record."""

import pytest

from tests.support.random_organizer import RandomOrganizer
from tournaments.services import advance

FORMATS = {
    "single": {"system": "single", "third_place": True},
    "double": {"system": "double"},
    "best of three": {"system": "double", "best_of": 3},
    "round robin": {"system": "round-robin"},
    "swiss": {"system": "swiss", "planned_rounds": 4},
    "larger tables": {"system": "swiss", "table_size": 3, "planned_rounds": 4},
    "swiss and a cut": {"system": "swiss", "planned_rounds": 2, "cut": "double", "cut_size": 4},
    "pools and a bracket": {"system": "pool", "pool_size": 3, "cut": "single"},
}
STEPS = 45


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "system"), list(enumerate(FORMATS)))
def test_results_drops_late_entries_swaps_corrections_and_undos_mix(make_cup, system, seed):
    set_up = {"online": seed % 3 == 1, "unattended": seed % 2 == 1, **FORMATS[system]}
    cup = make_cup(5 + seed % 3, started=False, **set_up)
    advance.start_now(tournament_id=cup.pk)
    organizer = RandomOrganizer(cup, f"{system} {seed}")
    for _ in range(STEPS):
        organizer.step()
    organizer.finish()
    for _ in range(3):  # Corrections after the end can open it again.
        organizer.step(organizer.correct)
        organizer.step()
    organizer.finish()
    assert {"enter_a_result", "correct"} <= set(organizer.done)
