"""Whatever happens on the day, the event ends, and its record tells the same story."""

import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.support.tournament_records import event, play_out
from tournaments.systems import changes, pools
from tournaments.systems.corrections import correct
from tournaments.systems.reading import read
from tournaments.systems.record import Cut, Impossible
from tournaments.systems.results import Ending, Table
from tournaments.systems.tournament import current_stage, is_over, pair, standings
from tournaments.systems.writing import write

SET_UPS = {
    "single": lambda n: event("single", n, third_place=True),
    "double": lambda n: event("double", n),
    "series": lambda n: event("double", n, best_of=3),
    "swiss": lambda n: event("swiss", n, planned_rounds=4),
    "swiss with a cut": lambda n: event(
        "swiss", n, planned_rounds=2, cut=Cut(event("double", 0), 4)
    ),
    "larger tables": lambda n: event("swiss", n, planned_rounds=3, table_size=4),
    "round robin": lambda n: event("round-robin", n, cut=Cut(event("single", 0, best_of=3), 3)),
    "pools": lambda n: event(
        "pool", n, pools=pools.draw(range(1, n + 1), 3), cut=Cut(event("single", 0))
    ),
}
chance = st.randoms(use_true_random=True)


def any_result(seats, stage, rng):
    roll = rng.random()
    if roll < 0.05:
        return Table(seats, ending=Ending.DOUBLE_FORFEIT)
    if roll < 0.15:
        return Table(seats, (rng.choice(seats),), ending=Ending.FORFEIT)
    winners = rng.sample(seats, 2 if roll < 0.3 and not stage.system.is_bracket else 1)
    return Table(seats, tuple(winners), tuple(rng.randrange(6) for _ in seats))


def results_in(record):
    own = [table for _, table in record.tables() if table.ending is not Ending.BYE]
    return own + (results_in(record.cut.bracket) if record.cut else [])


class Day(RuleBasedStateMachine):
    def __init__(self, set_up):
        super().__init__()
        self.set_up, self.record = set_up, None

    def become(self, record):
        """Only a correction may take a result away."""
        assert set(results_in(self.record)) <= set(results_in(record))
        self.record = record

    def report(self, share, rng):
        stage = current_stage(self.record)
        for seats in stage.playing:
            if rng.random() < share:
                self.become(changes.report(self.record, any_result(seats, stage, rng)))

    @initialize(entrants=st.integers(2, 9))
    def open(self, entrants):
        self.record = self.set_up(entrants)

    @rule(rng=chance, share=st.sampled_from([1, 0.5, 0]))
    def play(self, rng, share):
        self.become(changes.start(self.record, pair(self.record).tables))
        self.report(share, rng)

    @rule(rng=chance)
    def play_on(self, rng):
        self.play(rng, 1)
        self.play(rng, 0.7)

    @rule(rng=chance, leave=st.sampled_from([changes.drop, changes.disqualify]))
    def somebody_leaves(self, rng, leave):
        if not is_over(self.record):
            self.become(leave(self.record, rng.choice(self.record.entrants)))

    @rule(with_byes=st.booleans(), now=st.booleans())
    def somebody_is_late(self, with_byes, now):
        entrant = len(self.record.entrants) + 1
        try:
            self.become(
                changes.enter_late(self.record, entrant, with_byes=with_byes, plays_this_round=now)
            )
        except Impossible as refusal:
            assert "too late" in str(refusal)  # noqa: PT017

    @rule(rng=chance)
    def pair_by_hand(self, rng):
        self.become(changes.unpair(self.record))
        one, other = rng.sample(self.record.entrants, 2)
        with suppress(Impossible):
            if current_stage(self.record).system.is_bracket:
                self.become(changes.swap(self.record, one, other))
            else:
                self.become(changes.start(self.record, [(one, other)]))

    @rule(rng=chance, in_cut=st.booleans(), reseed=st.booleans())
    def put_right(self, rng, in_cut, reseed):
        in_cut = in_cut and bool(self.record.cut)
        stage = self.record.cut.bracket if in_cut else self.record
        if games := [(where, table) for where, table in stage.tables() if len(table.seats) > 1]:
            where, wrong = rng.choice(games)
            right = any_result(wrong.seats, stage, rng) if rng.random() < 0.9 else None
            correction = correct(self.record, where, right, in_cut=in_cut, reseed=reseed)
            lost = set(results_in(self.record)) - set(results_in(correction.record))
            assert lost <= {wrong, *correction.struck.values()}
            self.record = correction.record

    @invariant()
    def the_record_tells_the_same_story(self):
        afresh = read(json.loads(json.dumps(write(self.record))))
        assert standings(afresh) == standings(self.record)
        assert pair(afresh) == pair(self.record)

    @invariant()
    def it_never_stalls_and_nobody_is_in_two_places(self):
        stage = current_stage(self.record)
        seats = [seat for seats in (*pair(self.record).tables, *stage.playing) for seat in seats]
        assert bool(seats) != is_over(self.record)
        assert len(seats) == len(set(seats) - stage.gone)

    @invariant()
    def everyone_has_a_place(self):
        rows = standings(self.record)
        assert sorted(row.id for row in rows) == sorted(self.record.entrants)
        assert all(row.place == 1 + sum(r.place < row.place for r in rows) for row in rows)

    def teardown(self):
        if self.record:
            assert pair(play_out(self.record)).tables == []


@pytest.mark.slow
@pytest.mark.parametrize("name", SET_UPS)
def test_any_mix_of_results_drops_late_entries_and_corrections_finishes(name):
    quick = settings(max_examples=25, stateful_step_count=15, suppress_health_check=[*HealthCheck])
    run_state_machine_as_test(lambda: Day(SET_UPS[name]), settings=quick)
