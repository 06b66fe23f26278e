from games.matches.decisions.commands import End
from games.matches.decisions.timeouts import remove_no_shows
from games.matches.services.changes import begin_change, run_command, save


def end(match_id, *winners, ending="points"):
    """Give a match its result without playing it."""
    run_command(match_id, End(winners, ending))
    return match_id


def stop_waiting_at(match_id):
    """The time to arrive runs out."""
    remove_no_shows(change := begin_change(match_id))
    save(change)
