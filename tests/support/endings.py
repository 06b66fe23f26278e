from games.matches.services.endings import finish
from games.matches.services.transaction import locked


def end(match_id, *winners, ending="points"):
    """Give a match its result without playing it."""
    with locked(match_id) as position:
        finish(position, winners=winners, ending=ending)
    return match_id
