"""The replay that goes to a browser or an API client."""

from games.matches import queries
from games.models import Match, Seat
from games.profiles.players import FORMER_PLAYER
from games.replays.frames import frames_of
from games.rules.protocol import Json


def replay_of(match: Match) -> Json:
    """Raises Refusal until the match is over."""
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
    """Who sat down. A bot that played on for them is told of by `departure` alone."""
    player = {"id": None, "name": FORMER_PLAYER, "bot": None, "departure": seat.departure or None}
    if seat.user and seat.user.is_active:
        return player | {"id": seat.user_id, "name": str(seat)}
    if seat.bot and not seat.user and not seat.departure:
        return player | {"name": str(seat), "bot": seat.bot}
    return player
