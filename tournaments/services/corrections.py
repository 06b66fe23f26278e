"""Putting a result right, and undoing that. Both are proposals: see `proposals`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from django.utils import timezone

from binder.models.log import Deed
from fmsf_site.core.errors import Refusal, not_found
from games.rules.protocol import Json
from tournaments.models.corrections import Correction
from tournaments.models.tables import Table
from tournaments.services.attendance import absent_at, absentees, mark_absent
from tournaments.services.proposals import Plan
from tournaments.services.records import key_of, recorded_tables
from tournaments.services.results import build_result, describe_result
from tournaments.services.transaction import TournamentEditor
from tournaments.systems import changes, reading, reinstatement, results, undo, writing
from tournaments.systems.corrections import correct
from tournaments.systems.record import Impossible, Record, System
from tournaments.systems.results import Ending, Where
from tournaments.systems.tournament import cut_reached


@dataclass(frozen=True)
class CorrectResult:
    table_id: int
    winners: Sequence[int] = ()
    scores: Mapping[int, int] | None = None
    ending: Ending = Ending.PLAYED
    replay: bool = False
    """Takes the result out, and puts none in its place."""
    reseed: bool = False
    bring_back: bool = False
    """Takes back the drop of those who turn out to have come after all."""

    def plan(self, desk: TournamentEditor) -> Plan:
        table, old, where = _decided(desk, self.table_id)
        record, new = desk.record, None
        if not self.replay:
            new = build_result(table, winners=self.winners, scores=self.scores, ending=self.ending)
            if _is_alike(new, old):
                raise Refusal("same", "That is the result already.")
        was_absent = absent_at(table)
        absent = absentees(new, was_absent) if new else set()

        notes, offers = [], {}
        excused = (was_absent | absentees(old)) - absent - reinstatement.disqualified(record)
        if dropped := sorted(excused & changes.departed(record)):
            offers["bring_back"] = f"Take back the drop of {record.listed(dropped)}"
            state = "back in" if self.bring_back else "still out of"
            notes = [f"{record.name(one)} is {state} the tournament." for one in dropped]
            for entrant in dropped if self.bring_back else ():
                record = reinstatement.bring_back(record, entrant)
        record = correct(record, where, new, in_cut=table.in_cut).record
        if not table.in_cut:
            record = _with_seeds(record, self.reseed, notes, offers)
        if new is None and not table.in_cut:
            record = _replayed(record, old, where, notes)

        was, now = describe_result(old, record.names), new and describe_result(new, record.names)
        change = f"{now} (it was: {was})" if now else f"taken out (it was: {was})"
        before, summary = desk.record, f"{table.title}: {change}."

        def remember() -> None:
            desk.carry_on()
            Correction.objects.create(
                table=table,
                words=summary,
                before=_written(before),
                after=_written(desk.record),
                round=where.round,
                number=where.table,
                took_out=new is None,
                absent=sorted(was_absent),
            )

        deed = f"corrected a result. {summary}"
        shown: list[object] = [table.corrections.count()]
        kind = Deed.Kind.CORRECTED
        plan = Plan(record, summary, deed, kind, notes, offers, shown=shown, follow_up=remember)
        return replace(plan, moved=table if self.replay else None)


@dataclass(frozen=True)
class UndoCorrection:
    correction_id: int
    reseed: bool = False

    def plan(self, desk: TournamentEditor) -> Plan:
        correction = _standing(desk, self.correction_id)
        table, before = correction.table, _read(desk, correction.before)
        where = Where(correction.round, correction.number)
        after = _read(desk, correction.after)
        record = undo.undo(
            desk.record, before=before, after=after, where=where, in_cut=table.in_cut
        )
        out_again = sorted(changes.departed(record) - changes.departed(desk.record))
        notes = [f"{record.name(one)} is dropped again." for one in out_again]
        offers: dict[str, str] = {}
        if not table.in_cut:
            record = _with_seeds(record, self.reseed, notes, offers)

        def forget() -> None:
            mark_absent(table, correction.absent)
            correction.undone_at = timezone.now()
            correction.save(update_fields=["undone_at"])

        summary = f"The old result comes back, and this is undone. {correction.words}"
        deed = f"undid a correction. {correction.words}"
        plan = Plan(record, summary, deed, Deed.Kind.CORRECTED, notes, offers, follow_up=forget)
        return replace(plan, moved=table if correction.took_out else None, undoing=True)


def _decided(desk: TournamentEditor, table_id: int) -> tuple[Table, results.Table[int], Where]:
    table = desk.tournament.tables.filter(pk=table_id).prefetch_related("sides").first()
    if table is None or table.struck:
        raise Refusal("gone", "That result has been taken out.")
    _, result, where = recorded_tables(desk.record)[key_of(table)]
    if result is None or where is None:
        raise Refusal("open", "That table has no result yet.")
    return table, result, where


def _standing(desk: TournamentEditor, correction_id: int) -> Correction:
    corrections = Correction.objects.filter(table__tournament=desk.tournament)
    if (correction := corrections.filter(pk=correction_id).first()) is None:
        raise not_found("There is no such correction.")
    if correction.undone_at:
        raise Refusal("undone", "That correction has been undone already.")
    later = correction.table.corrections.filter(pk__gt=correction.pk, undone_at=None)
    if later.exists() or (correction.table.struck and not correction.took_out):
        raise Refusal("overtaken", "A later correction has changed that result. Undo that first.")
    return correction


def _is_alike(one: results.Table[int], other: results.Table[int]) -> bool:
    """Whatever the order of their seats."""
    return (set(one.winners), one.ending) == (set(other.winners), other.ending) and (
        dict(zip(one.seats, one.scores, strict=False))
        == dict(zip(other.seats, other.scores, strict=False))
    )


def _with_seeds(
    record: Record[int], reseed: bool, notes: list[str], offers: dict[str, str]
) -> Record[int]:
    """Offers new seeds for a bracket that has begun, if the first stage now gives others."""
    if not (record.cut and record.cut.bracket.entrants and (first := next(record.tables(), None))):
        return record
    reseeded = correct(record, *first, reseed=True).record
    assert reseeded.cut
    if (seeds := reseeded.cut.bracket.entrants) == record.cut.bracket.entrants:
        return record
    offers["reseed"] = "Seed the bracket again"
    if not reseed:
        notes.append(f"The bracket keeps its seeds. New ones would be {record.listed(seeds)}.")
    return reseeded if reseed else record


def _replayed(
    record: Record[int], old: results.Table[int], where: Where, notes: list[str]
) -> Record[int]:
    """Seats the same players again, where the system would not do so by itself."""
    if record.system.is_bracket or len(old.seats) == 1:
        return record
    is_past = record.system is System.SWISS and where.round < len(record.rounds)
    if is_past or cut_reached(record):
        notes.append(
            "It is too late for them to be paired again, so they will have no result for it. "
            "To count a new game, let them play it, and correct this result instead."
        )
        return record
    with suppress(Impossible):  # One has left, or is at another table, and the system takes over.
        return changes.start(record, [old.seats])
    return record


def _written(record: Record[int]) -> Json:
    return writing.write(replace(record, names={}))


def _read(desk: TournamentEditor, written: Json) -> Record[int]:
    return replace(cast(Record[int], reading.read(written)), names=desk.record.names)
