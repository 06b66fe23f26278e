from games.services.changing import locked
from games.services.finishing import finish


def end(match_id, *winners, ending="points"):
    """Give a match its result without playing it."""
    with locked(match_id) as position:
        finish(position, winners=winners, ending=ending)
    return match_id
