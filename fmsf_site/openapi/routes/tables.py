from django.conf import settings

from fmsf_site.openapi.matches import GAME, PLAYER, POOL, RECORD, RESULT, SEATS, STATUS, VIEW
from fmsf_site.openapi.route import Route, explained
from fmsf_site.openapi.shapes import (
    FLAG,
    NUMBER,
    OBJECT,
    TEXT,
    WHOLE,
    either,
    many,
    one_of,
    page_of,
    thing,
)
from games.bots import BOTS
from games.lessons.api import LessonSerializer
from games.matches import serializers
from games.matches.services.tables import USUAL_POOL
from games.models import CharacterPool
from games.rules.registry import MAX_SEATS

TABLE = thing(
    id=TEXT,
    url=TEXT("The path of its page."),
    game=GAME,
    status=STATUS,
    seats=WHOLE,
    players=many(TEXT)("Their names."),
    press_window=NUMBER,
    characters=POOL,
    clock=WHOLE,
    increment=WHOLE,
    rated=FLAG,
    private=FLAG,
    quick=FLAG,
).named("Table")

SEATED = TABLE.plus(seat=WHOLE("Yours.")).named("SeatedTable")

REPLAY = thing(
    id=TEXT,
    game=GAME,
    players=many(PLAYER),
    settles=TEXT.or_null("The id of the tie that this sudden death settles."),
    result=RESULT,
    frames=many(OBJECT),
).named("Replay")

_GAME = GAME("`fmsf`, the default, or `fencing`.")
_LEVEL = one_of(dict.fromkeys(level for levels in BOTS.values() for level in levels))
_CLOCK = either(
    WHOLE.between(0, 0), WHOLE.between(settings.FMSF_MIN_CLOCK, settings.FMSF_MAX_CLOCK)
)
DECK = (
    "In fencing, the id of a starter deck or of one of your own. The default is the first starter "
    "deck. It is checked and copied as you sit down, so no later edit reaches the bout or its "
    "sudden death. Nobody else is told which it is until the match is over."
)

_MUST_WAIT = (
    "`must-wait`: the table is rated, and you or somebody at it called off a third rated match in "
    "a day less than an hour ago."
)
_SITTING_DOWN = {
    400: "`illegal-deck`, whose `detail` lists all that is wrong with it. `invalid`: a setting is "
    "out of range, or a rated table is asked for a bot.",
    403: "`guest`: a guest asks for a rated table.",
    429: f"`too-many-tables`: finish or leave one first. {_MUST_WAIT}",
}
_NOT_SEATED = {403: "`not-seated`: you do not play at that table."}
_NOT_OVER = {403: "`not-over`: the match has not ended."}
_UNAVAILABLE = (
    "`unavailable`: there is a block between the players, or one of a rematch's players has no "
    "active account. It does not say which."
)

ROUTES = {
    "GET matches/": Route(
        "List tables",
        page_of(TABLE),
        about="Private tables, lessons and rematches on offer are listed only under `mine`. No "
        "other list has a table that seats somebody who has blocked you, or whom you have blocked.",
        query=explained(
            serializers.ListSerializer,
            show="`open`: waiting for players, and active in the last hour. `running`: with a "
            "move in the last 5 minutes. `mine`: your unfinished ones.",
        ),
    ),
    "POST matches/": Route(
        "Open a table",
        SEATED,
        status=201,
        about="You take seat 0. Every field is optional.",
        body=explained(
            serializers.TableSerializer,
            game=_GAME,
            deck=DECK,
            seats=WHOLE.between(2, MAX_SEATS)("2 by default. Fencing has 2."),
            press_window=NUMBER.between(0, settings.FMSF_MAX_PRESS_WINDOW)(
                "Seconds: 1 by default, and 0 for none. Fencing always has 0."
            ),
            sudden_death="Whether a tie is played off.",
            clock=_CLOCK(
                "Each seat's seconds, from 5 to 3600. The default is 0, for none, and 300 at a "
                "rated table."
            ),
            increment=WHOLE.between(0, settings.FMSF_MAX_INCREMENT)(
                "The seconds that a move earns. It needs a clock."
            ),
            private="Keeps it off the lists. Its id is all that it takes to join or watch.",
            rated="Counts for the leaderboard. Such a table has no guests or bots, always has a "
            "clock, and draws lots for the lead. It starts unrated if two of its players have had "
            "three rated results in seven days: see `repeat` in its view.",
            bots=WHOLE.between(0, MAX_SEATS - 1)(
                "How many of the last seats go to bots. Each brings a random starter deck."
            ),
            level=_LEVEL("The bots' level: `easy` by default."),
            characters=one_of([*CharacterPool.values, USUAL_POOL])(
                "What the players pick from: `none`, the default, `all`, `owned` or "
                "`starter`. `usual` is `starter` if rated, and `all` if not. Fencing has none."
            ),
        ),
        refusals=_SITTING_DOWN,
    ),
    "POST matches/quick/": Route(
        "Find an opponent",
        SEATED,
        about="You join the oldest quick table of that game whose player is still there, or else "
        "open one: two seats, no clock, unrated. Asking again gives the same table until its "
        "match is over or a bot joins it.\n\n"
        "A player counts as there for 20 seconds after asking, and while they have a socket on "
        "the table. After a longer gap, ask again: if somebody else has begun to wait, the answer "
        "is their table, and your old one is closed. A `deck` replaces the one you waited with.",
        body=explained(serializers.QuickSerializer, game=_GAME, deck=DECK),
    ),
    "POST lessons/": Route(
        "Start a game's lesson, or find your unfinished one",
        SEATED,
        body=explained(LessonSerializer, game=_GAME),
    ),
    "GET matches/{match_id}/": Route("See a match, as the socket shows it", VIEW),
    "POST matches/{match_id}/join/": Route(
        "Take a seat",
        thing(seat=WHOLE),
        about="Asking again gives the same seat. The match starts when it is full.",
        body=explained(serializers.SeatSerializer, deck=DECK),
        refusals=_SITTING_DOWN
        | {
            403: "`guest`: the table is rated. `reserved`: it is other people's rematch.",
            409: f"`full`, `closed` or `taken`: the seat has gone. {_UNAVAILABLE}",
        },
    ),
    "POST matches/{match_id}/bots/": Route(
        "Put bots in empty seats",
        thing(seats=SEATS),
        body=explained(
            serializers.BotSerializer,
            seat="Without one, all of them.",
            level=_LEVEL("`easy` by default."),
        ),
        refusals=_NOT_SEATED | {409: "`full`, `closed` or `taken`: the seat has gone."},
    ),
    "POST matches/{match_id}/leave/": Route(
        "Leave",
        about="Before the start this frees your seat. Before your own first move it calls the "
        "match off, outside a tournament or a sudden death. Later a duel is resigned, and at a "
        "larger table a bot plays on while another person is left. "
        "It also gives up a seat that is being kept for you.",
    ),
    "POST matches/{match_id}/abort/": Route(
        "Call a match off, so that it counts for nothing",
        refusals=_NOT_SEATED
        | {409: "`under-way`: you have moved. `arranged`: a tournament's, or a sudden death."},
    ),
    "POST matches/{match_id}/come-back/": Route(
        "Take back a seat that a bot took over at the idle limit"
    ),
    "POST matches/{match_id}/rematch/": Route(
        "Offer or accept a rematch",
        SEATED,
        about="The new table has the first match's settings, seat numbers and bots, whether you "
        "name that match or its sudden death. Each person brings the deck with the same id, which "
        "is checked afresh. It starts when all of them have asked. Until it is over, its id is "
        "`rematch` in their views of the old match. Leaving it withdraws the offer.",
        refusals=_NOT_SEATED
        | {
            409: f"`not-over`. `no-rematch`: a tournament's match, or a lesson. {_UNAVAILABLE}",
            429: _MUST_WAIT,
        },
    ),
    "POST matches/{match_id}/decline/": Route(
        "Say no to this match's rematch, if one is on offer",
        about="That closes it, unless it is unrated and two people can still play: then a bot "
        "takes your seat.",
        refusals={409: "`seated`: you have joined it."},
    ),
    "GET matches/{match_id}/record/": Route(
        "Get a finished match's record", RECORD, refusals=_NOT_OVER
    ),
    "GET matches/{match_id}/replay/": Route(
        "Get every position of a finished match",
        REPLAY,
        about="Frame 0 is the start, and frame N follows move N. An ending from outside the "
        "rules, such as a resignation, adds one more. Each frame holds only what has changed. To "
        "get a whole view, merge them in order: an object into an object key by key, while any "
        "other value, null too, replaces.\n\n"
        "That is a spectator's view of the game, with these differences:\n\n"
        "- `hands` has every seat's cards, sorted.\n"
        "- `played` replaces `recent`. It lists the one move that led here, if any, with all its "
        "cards.\n"
        "- `throws` is the clash between Presses that this move won, or null.\n"
        "- `faces`, in fencing, has every card that has been in sight or in a hand so far.\n\n"
        "Characters that were brought and not picked stay private.",
        refusals=_NOT_OVER,
    ),
}
