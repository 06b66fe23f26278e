"""Correct a result, and undo a correction. Both are previewed first: see `proposals`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from django.utils import timezone

from binder.models.log import Deed
from fmsf_site.core.errors import Refusal, not_found
from games.rules.protocol import Json
from tournaments.models.tables import Correction, Table
from tournaments.services.attendance import absent_at, absentees, mark_absent
from tournaments.services.proposals import Plan
from tournaments.services.results import build_result, describe_result
from tournaments.services.stored_record import key_of, recorded_tables, serialize
from tournaments.services.table_sync import as_sides
from tournaments.services.transaction import TournamentEditor
from tournaments.systems import changes, reading, reinstatement, results, undo
from tournaments.systems.corrections import replace_result
from tournaments.systems.record import (
    Impossible,
    Record,
    System,
    departed_entrants,
    disqualified_entrants,
)
from tournaments.systems.results import Ending, Where
from tournaments.systems.tournament import cut_reached


@dataclass(frozen=True)
class CorrectResult:
    table_id: int
    winners: Sequence[int] = ()
    scores: Mapping[int, int] | None = None
    ending: Ending = Ending.PLAYED
    replay: bool = False
    """Remove the result without entering another."""
    reseed: bool = False
    bring_back: bool = False
    """Reinstate dropped players who turn out to have come after all."""

    def plan(self, editor: TournamentEditor) -> Plan:
        table, old, where = _get_decided_table(editor, self.table_id)
        record, new = editor.record, None
        if not self.replay:
            new = build_result(table, winners=self.winners, scores=self.scores, ending=self.ending)
            if (new.ending, as_sides(new)) == (old.ending, as_sides(old)):
                raise Refusal("same", "That is the result already.")
        was_absent = absent_at(table)
        absent = absentees(new, was_absent) if new else set()

        notes, offers = [], {}
        excused = (was_absent | absentees(old)) - absent - disqualified_entrants(record)
        if dropped := sorted(excused & departed_entrants(record)):
            offers["bring_back"] = f"Take back the drop of {record.listed(dropped)}"
            state = "back in" if self.bring_back else "still out of"
            notes = [f"{record.name(one)} is {state} the tournament." for one in dropped]
            for entrant in dropped if self.bring_back else ():
                record = reinstatement.reinstate(record, entrant)
        record, _ = replace_result(record, where, new, in_cut=table.in_cut)
        if not table.in_cut:
            record = _offer_reseeding(record, self.reseed, notes, offers)
        if new is None and not table.in_cut:
            record = _reopen_table(record, old, where, notes)

        was, now = describe_result(old, record.names), new and describe_result(new, record.names)
        change = f"{now} (it was: {was})" if now else f"taken out (it was: {was})"
        before, summary = editor.record, f"{table.title}: {change}."

        def save_correction() -> None:
            editor.advance()
            Correction.objects.create(
                table=table,
                words=summary,
                before=serialize(before),
                after=serialize(editor.record),
                round=where.round,
                number=where.table,
                took_out=new is None,
                absent=sorted(was_absent),
            )

        log_text = f"corrected a result. {summary}"
        shown: list[object] = [table.corrections.count()]
        kind = Deed.Kind.CORRECTED
        plan = Plan(
            record, summary, log_text, kind, notes, offers, shown=shown, follow_up=save_correction
        )
        return replace(plan, moved=table if self.replay else None)


@dataclass(frozen=True)
class UndoCorrection:
    correction_id: int
    reseed: bool = False

    def plan(self, editor: TournamentEditor) -> Plan:
        correction = _get_undoable(editor, self.correction_id)
        table, before = correction.table, _deserialize(editor, correction.before)
        where = Where(correction.round, correction.number)
        after = _deserialize(editor, correction.after)
        record = undo.undo(
            editor.record, before=before, after=after, where=where, in_cut=table.in_cut
        )
        out_again = sorted(departed_entrants(record) - departed_entrants(editor.record))
        notes = [f"{record.name(one)} is dropped again." for one in out_again]
        offers: dict[str, str] = {}
        if not table.in_cut:
            record = _offer_reseeding(record, self.reseed, notes, offers)

        def mark_undone() -> None:
            mark_absent(table, correction.absent)
            correction.undone_at = timezone.now()
            correction.save(update_fields=["undone_at"])

        summary = f"The old result comes back, and this is undone. {correction.words}"
        log_text = f"undid a correction. {correction.words}"
        plan = Plan(
            record, summary, log_text, Deed.Kind.CORRECTED, notes, offers, follow_up=mark_undone
        )
        return replace(plan, moved=table if correction.took_out else None, undoing=True)


def _get_decided_table(
    editor: TournamentEditor, table_id: int
) -> tuple[Table, results.Table[int], Where]:
    table = editor.tournament.tables.filter(pk=table_id).prefetch_related("sides").first()
    if table is None or table.struck:
        raise Refusal("gone", "That result has been taken out.")
    key = key_of(table)
    _, result, where = recorded_tables(editor.record, {key.entrants})[key]
    if result is None or where is None:
        raise Refusal("open", "That table has no result yet.")
    return table, result, where


def _get_undoable(editor: TournamentEditor, correction_id: int) -> Correction:
    corrections = Correction.objects.filter(table__tournament=editor.tournament)
    if (correction := corrections.filter(pk=correction_id).first()) is None:
        raise not_found("There is no such correction.")
    if correction.undone_at:
        raise Refusal("undone", "That correction has been undone already.")
    later = correction.table.corrections.filter(pk__gt=correction.pk, undone_at=None)
    if later.exists() or (correction.table.struck and not correction.took_out):
        raise Refusal("overtaken", "A later correction has changed that result. Undo that first.")
    return correction


def _offer_reseeding(
    record: Record[int], reseed: bool, notes: list[str], offers: dict[str, str]
) -> Record[int]:
    """Offer new seeds for a bracket that has begun, if the first stage now gives others."""
    if not (record.cut and record.cut.bracket.entrants and (first := next(record.tables(), None))):
        return record
    reseeded, _ = replace_result(record, *first, reseed=True)
    assert reseeded.cut
    if (seeds := reseeded.cut.bracket.entrants) == record.cut.bracket.entrants:
        return record
    offers["reseed"] = "Seed the bracket again"
    if not reseed:
        notes.append(f"The bracket keeps its seeds. New ones would be {record.listed(seeds)}.")
    return reseeded if reseed else record


def _reopen_table(
    record: Record[int], old: results.Table[int], where: Where, notes: list[str]
) -> Record[int]:
    """Seat the same players again, where the system would not do so by itself."""
    if record.system.is_bracket or len(old.seats) == 1:
        return record
    is_past = record.system is System.SWISS and where.round < len(record.rounds)
    if is_past or cut_reached(record):
        notes.append(
            "It is too late for them to be paired again, so they will have no result for it. "
            "To count a new game, let them play it, and correct this result instead."
        )
        return record
    with suppress(Impossible):  # One has left or is at another table, so normal pairing applies.
        return changes.start(record, [old.seats])
    return record


def _deserialize(editor: TournamentEditor, written: Json) -> Record[int]:
    return replace(cast(Record[int], reading.read_unchecked(written)), names=editor.record.names)
