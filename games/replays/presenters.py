"""Build the replay that goes to a browser or an API client."""

from games.matches import queries
from games.models import FORMER_PLAYER, Match, Seat
from games.replays.frames import frames_of
from games.rules.protocol import Json


def replay_of(match: Match) -> Json:
    """Return a match's replay, or refuse if the match is not over."""
    record = queries.record_of(match)
    clashes = match.moves.exclude(throws=[]).values_list("seq", "throws")
    sudden_death = Match.objects.filter(settles=match).values_list("pk", flat=True).first()
    result = {"winners": match.winners, "ending": match.ending, "sudden_death": sudden_death}
    return {
        "id": match.pk,
        "game": match.game,
        "players": [_player(seat) for seat in match.seats.select_related("user").defer("kit")],
        "settles": match.settles_id,
        "result": result,
        "frames": frames_of(
            record,
            throws={seq: {"seq": seq, "rounds": rounds} for seq, rounds in clashes},
            result=result,
        ),
    }


def _player(seat: Seat) -> Json:
    """Describe who first took a seat. Only `departure` tells that a bot played on for them."""
    player = {"id": None, "name": FORMER_PLAYER, "bot": None, "departure": seat.departure or None}
    if seat.user and seat.user.is_active:
        return player | {"id": seat.user_id, "name": str(seat)}
    if seat.began_as_bot:
        return player | {"name": str(seat), "bot": seat.bot}
    return player
