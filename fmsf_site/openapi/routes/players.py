from fmsf_site.accounts.api import ReportSerializer
from fmsf_site.openapi.matches import GAME
from fmsf_site.openapi.route import Route, explained
from fmsf_site.openapi.shapes import (
    DAY,
    FLAG,
    MOMENT,
    TEXT,
    WHOLE,
    keyed,
    many,
    page_of,
    thing,
    word,
)
from games.profiles.api import FilterSerializer

TALLY = thing(played=WHOLE, won=WHOLE, drawn=WHOLE, lost=WHOLE).named("Tally")

PROFILE = thing(id=WHOLE, name=TEXT, guest=FLAG, url=TEXT, totals=keyed(TALLY)("By game.")).named(
    "Profile"
)

_OPPONENT = thing(
    key=TEXT("That id, that level, or `former` for all whose accounts are gone."),
    name=TEXT,
    id=WHOLE.or_null("A person's."),
    bot=TEXT.or_null("A bot's level."),
)
_RESULT = word("won", "drawn", "lost")

PLAYED = thing(
    id=TEXT,
    game=GAME,
    date=DAY,
    result=_RESULT,
    score=WHOLE,
    opponents=many(_OPPONENT.plus(score=WHOLE, result=_RESULT("The player's, against them."))),
    ending=TEXT,
    sudden_death=FLAG,
    taken_over=FLAG("The player left, and a bot played on."),
    private=FLAG,
    replay=TEXT("The path of its page."),
).named("PlayedMatch")

_FILTER = explained(FilterSerializer, opponent="An opponent's `key`.")
_HIDDEN = {404: "`not-found`: also for a player who is in no public list, and has never met you."}

ROUTES = {
    "GET players/{user_id}/": Route(
        "Get a profile", PROFILE, about="A player's id is in a match's view.", refusals=_HIDDEN
    ),
    "GET players/{user_id}/matches/": Route(
        "List a player's matches, the latest first", page_of(PLAYED), query=_FILTER
    ),
    "GET players/{user_id}/opponents/": Route(
        "List a player's opponents, the most often met first",
        page_of(_OPPONENT.plus(**TALLY.fields)),
        query=_FILTER,
    ),
    "GET blocks/": Route(
        "List the players whom you have blocked", page_of(thing(id=WHOLE, name=TEXT, since=MOMENT))
    ),
    "PUT blocks/{player_id}/": Route(
        "Block a player", about="Doing so again does no harm.", refusals=_HIDDEN
    ),
    "DELETE blocks/{player_id}/": Route("Unblock a player", about="Doing so again does no harm."),
    "POST reports/": Route(
        "Report a player's name",
        about="A second report of one name counts once.",
        body=explained(ReportSerializer, player="Their id."),
    ),
}
