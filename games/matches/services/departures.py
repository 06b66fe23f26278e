"""Leave a table, resign or abort, and take a seat back from a bot."""

from games.matches.decisions.commands import Abort, ComeBack, Leave
from games.matches.services.changes import begin_change, retry_when_stale, run_command, save
from games.models import Match


def leave(*, match_id: str, user_id: int) -> None:
    run_command(match_id, Leave(user_id))


def abort(*, match_id: str, user_id: int) -> None:
    run_command(match_id, Abort(user_id))


def come_back(*, match_id: str, user_id: int) -> None:
    run_command(match_id, ComeBack(user_id))


@retry_when_stale
def leave_queue(*, match_id: str, user_id: int) -> None:
    """Take a player out of quick pairing because their page has closed.

    The table closes with the seat still taken, so that `quick_pairing.resume` can reopen it after a
    reload. A match in play is left alone.
    """
    change = begin_change(match_id)
    change.before.own_seat(user_id)
    if change.before.match.quick and change.before.match.status == Match.Status.OPEN:
        change.after.match.status = Match.Status.CLOSED
        save(change)
