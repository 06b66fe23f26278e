from games.listing import LISTED
from games.views.finding import lobby, lobby_lists, play_bot, quick, rules
from games.views.tables import (
    abort,
    add_bots,
    character_cards,
    come_back,
    decline,
    join,
    leave,
    rematch,
    table,
)

__all__ = [
    "LISTED",
    "abort",
    "add_bots",
    "character_cards",
    "come_back",
    "decline",
    "join",
    "leave",
    "lobby",
    "lobby_lists",
    "play_bot",
    "quick",
    "rematch",
    "rules",
    "table",
]
