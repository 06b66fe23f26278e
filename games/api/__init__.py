from games.api.finding import Matches, Quick
from games.api.serializers import BotSerializer, MatchSerializer, SeatSerializer, TableSerializer
from games.api.tables import Abort, Bots, ComeBack, Decline, Join, Leave, MatchView, Record, Rematch

__all__ = [
    "Abort",
    "BotSerializer",
    "Bots",
    "ComeBack",
    "Decline",
    "Join",
    "Leave",
    "MatchSerializer",
    "MatchView",
    "Matches",
    "Quick",
    "Record",
    "Rematch",
    "SeatSerializer",
    "TableSerializer",
]
