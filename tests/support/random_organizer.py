"""An organizer who does anything at all, through the real services."""

import json
from collections import Counter
from random import Random

from fmsf_site.core.errors import Refusal
from games.models import Match
from tests.support import tournament_play
from tournaments.models.tables import Correction
from tournaments.services import (
    advance,
    corrections,
    entrant_status,
    proposals,
    results,
    seat_changes,
)
from tournaments.systems import reading, writing
from tournaments.systems.record import departed_entrants
from tournaments.systems.results import Ending
from tournaments.systems.tournament import current_stage, is_over, official_standings


class RandomOrganizer:
    def __init__(self, cup, seed):
        self.cup, self.chance = cup, Random(seed)
        self.where = {"tournament_id": cup.pk}
        self.done = Counter()
        self.weights = {
            self.enter_a_result: 14,
            self.correct: 5,
            self.undo: 3,
            self.go_ahead: 3,
            self.drop: 1.5,
            self.disqualify: 0.5,
            self.bring_back: 1.5,
            self.enter_late: 1,
            self.swap: 3,
            self.pair_again: 1,
            self.move_a_table: 0.5,
            self.pause_or_resume: 1,
        }

    def step(self, act=None):
        act = act or self.chance.choices([*self.weights], [*self.weights.values()])[0]
        before = self.record
        try:
            act()
        except Refusal:
            assert self.record == before
        if self.record != before:
            self.done[act.__name__] += 1
            self.check()

    def finish(self):
        advance.set_paused(paused=False, **self.where)
        for _ in range(100):
            if tournament_play.play_out(self.cup).status == "finished":
                break
            self.go_ahead()
        self.check()
        assert self.cup.status == "finished"
        assert not Match.objects.filter(status="playing").exists()

    def check(self):
        tournament_play.check_rows_agree_with_record(self.cup)
        afresh = reading.read(json.loads(json.dumps(writing.write(self.record))))
        rows = official_standings(afresh) if is_over(afresh) else []
        places = {row.id: row.place for row in rows if row.is_placed}
        assert dict(self.cup.entrants.exclude(place=None).values_list("pk", "place")) == places
        assert not self.cup.tables.filter(sides__won=True, sides__absent=True, struck=False)

    @property
    def record(self):
        self.cup.refresh_from_db(fields=["record"])
        return reading.read(self.cup.record)

    def enter_a_result(self):
        if table := self._any(tournament_play.open_tables(self.cup)):
            drop_absent = self.chance.random() < 0.5
            results.enter(
                table_id=table.pk, drop_absent=drop_absent, **self._outcome(table), **self.where
            )

    def correct(self):
        if not (table := self._any(self.cup.tables.filter(struck=False).exclude(ending=""))):
            return
        odds = {"replay": 0.25, "reseed": 0.5, "bring_back": 0.7}
        flags = {flag: self.chance.random() < share for flag, share in odds.items()}
        before = self.record
        self._propose(corrections.CorrectResult(table.pk, **self._outcome(table), **flags))
        if self.chance.random() < 0.2:
            self.check()
            self._propose(corrections.UndoCorrection(Correction.objects.latest("pk").pk))
            assert self.record == before

    def undo(self):
        standing = Correction.objects.filter(table__tournament=self.cup, undone_at=None)
        if correction := self._any(standing):
            self._propose(
                corrections.UndoCorrection(correction.pk, reseed=self.chance.random() < 0.5)
            )

    def go_ahead(self):
        if step := advance.next_step(self.record):
            advance.go_ahead(step=step.key, **self.where)

    def drop(self):
        self._propose(entrant_status.Drop(self._any(self.record.entrants)))

    def disqualify(self):
        self._propose(entrant_status.Disqualify(self._any(self.record.entrants)))

    def bring_back(self):
        if entrant := self._any(sorted(departed_entrants(self.record))):
            played = set(self.cup.tables.filter(ending="played", struck=False))
            self._propose(entrant_status.BringBack(entrant))
            assert played == set(self.cup.tables.filter(ending="played", struck=False))

    def enter_late(self):
        entrant = self.cup.entrants.create(name=f"Latecomer {self.cup.entrants.count()}")
        flags = {flag: self.chance.random() < 0.5 for flag in ("with_byes", "plays_this_round")}
        entrant_status.enter_late(entrant_id=entrant.pk, **flags, **self.where)

    def swap(self):
        busy = sorted(current_stage(self.record).busy)
        if one := self._any(busy):
            self._propose(seat_changes.Swap(one, self._any([*busy, *self.record.entrants])))

    def pair_again(self):
        self._propose(seat_changes.PairAgain())

    def move_a_table(self):
        if table := self._any(tournament_play.open_tables(self.cup)):
            seat_changes.move_table(table_id=table.pk, online=not table.match_id, **self.where)

    def pause_or_resume(self):
        advance.set_paused(paused=self.chance.random() < 0.3, **self.where)

    def _propose(self, proposal):
        """The preview has to hold, and to name every table that then opens."""
        before, tables = self.record, self._playing()
        preview = proposals.preview(proposal, **self.where)
        assert self.record == before
        proposals.apply(proposal, seal=preview.seal, **self.where)
        announced = sum(sentence.endswith(" are to play.") for sentence in preview.consequences)
        assert announced >= len(self._playing() - tables)

    def _playing(self):
        return set(map(frozenset, current_stage(self.record).playing))

    def _outcome(self, table):
        players = list(table.sides.values_list("entrant", flat=True))
        self.chance.shuffle(players)
        if len(players) == 1:
            return {"winners": [], "ending": self._any([Ending.BYE, Ending.FORFEIT])}
        scores = {one: self.chance.randrange(5) for one in players} | {players[0]: 5}
        return self._any(
            [
                *[{"winners": players[:1], "scores": scores}] * 5,
                *[{"winners": players[:1]}] * 2,
                {"winners": players[:2]},
                {"winners": players[:1], "ending": Ending.FORFEIT},
                {"winners": [], "ending": Ending.DOUBLE_FORFEIT},
            ]
        )

    def _any(self, things):
        things = list(things)
        return self.chance.choice(things) if things else None
