"""Results that an organizer enters, and the checks and wording that all results share."""

from collections.abc import Mapping, Sequence

from fmsf_site.core.errors import Refusal, invalid
from tournaments.models.tables import Table
from tournaments.services.attendance import absentees, mark_absent
from tournaments.services.precompute import allows_precompute
from tournaments.services.transaction import TournamentEditor, edit_tournament
from tournaments.systems import changes, results
from tournaments.systems.results import Ending
from tournaments.systems.text import join_with_and

WINNING_SCORE = 5
"""The score that wins, in the card game and in fencing alike."""


@allows_precompute
def enter(
    *,
    tournament_id: int,
    table_id: int,
    winners: Sequence[int],
    scores: Mapping[int, int] | None = None,
    ending: Ending = Ending.PLAYED,
    drop_absent: bool = False,
    by: int | None = None,
) -> None:
    """Enter an open table's result, ending any match there. Players are named by entrant id."""
    with edit_tournament(tournament_id, by=by) as editor:
        table = get_open_table(editor, table_id)
        result = record_result(editor, table, winners=winners, scores=scores, ending=ending)
        mark_absent(table, absent := absentees(result))
        if drop_absent:
            editor.drop_no_shows(sorted(absent))


def get_open_table(editor: TournamentEditor, table_id: int) -> Table:
    table = editor.tournament.tables.filter(pk=table_id).first()
    if table is None:
        raise Refusal("gone", "That table has been paired again, or called off.")
    if table.ending:
        raise Refusal("over", "That table has already been decided.")
    return table


def record_result(
    editor: TournamentEditor,
    table: Table,
    *,
    winners: Sequence[int],
    scores: Mapping[int, int] | None = None,
    ending: Ending = Ending.PLAYED,
) -> results.Table[int]:
    result = build_result(table, winners=winners, scores=scores, ending=ending)
    editor.record = changes.report(editor.record, result)
    log_result(editor, "entered", table, result)
    return result


def log_result(
    editor: TournamentEditor, verb: str, table: Table, result: results.Table[int]
) -> None:
    editor.log(f"{verb}, for {table.title}, that {describe_result(result, editor.record.names)}")


def build_result(
    table: Table,
    *,
    winners: Sequence[int],
    scores: Mapping[int, int] | None = None,
    ending: Ending = Ending.PLAYED,
) -> results.Table[int]:
    """Build a table's result, refusing impossible scores. `systems` checks the rest."""
    seats = table.seats
    if not set(winners) <= set(seats):
        raise invalid("A winner has to be one of this table's players.")
    if scores:
        _check_scores(seats, winners, scores)
    in_order = tuple(seat for seat in seats if seat in winners)
    return results.Table(seats, in_order, tuple(scores[s] for s in seats) if scores else (), ending)


def describe_result(result: results.Table[int], names: Mapping[int, str]) -> str:
    winners = join_with_and([names[seat] for seat in result.winners])
    losers = join_with_and([names[seat] for seat in result.seats if seat not in result.winners])
    if result.ending is Ending.BYE:
        return f"{names[result.seats[0]]} had a bye"
    if not winners:
        return f"{losers} did not play"
    if result.ending is Ending.FORFEIT:
        return f"{winners} won by forfeit against {losers}"
    scores = dict(zip(result.seats, result.scores, strict=False))
    best_first = sorted(scores, key=lambda seat: seat not in result.winners)
    score = ", " + "\N{EN DASH}".join(str(scores[seat]) for seat in best_first) if scores else ""
    if len(result.winners) == 1:
        return f"{winners} beat {losers}{score}"
    return f"{winners} drew{f', ahead of {losers}' if losers else ''}{score}"


def _check_scores(seats: Sequence[int], winners: Sequence[int], scores: Mapping[int, int]) -> None:
    """Refuse impossible scores.

    A winner may be behind, since the leader can give up, lose on Priority or be sent off.
    """
    if set(scores) != set(seats):
        raise invalid("Give a score for every player at the table, or for none.")
    if not all(0 <= score <= WINNING_SCORE for score in scores.values()):
        raise invalid(f"A score is from 0 to {WINNING_SCORE}.")
    reached = [seat for seat in seats if scores[seat] == WINNING_SCORE]
    if len(reached) > 1:
        raise invalid(f"The game ends when one player has {WINNING_SCORE}, so two cannot.")
    if reached and reached != list(winners):
        raise invalid(f"Whoever has {WINNING_SCORE} is the only winner. Check the scores.")
    if len({scores[seat] for seat in winners}) > 1:
        raise invalid("Those who draw have the same score.")
