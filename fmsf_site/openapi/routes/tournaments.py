from fmsf_site.openapi.matches import GAME
from fmsf_site.openapi.route import Route, explained
from fmsf_site.openapi.routes.collecting import THROTTLED
from fmsf_site.openapi.shapes import (
    FLAG,
    MOMENT,
    NUMBER,
    OBJECT,
    TEXT,
    WHOLE,
    keyed,
    many,
    one_of,
    page_of,
    thing,
    word,
)
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.public.api import TableFilters, TournamentFilters
from tournaments.registration.api import CheckInSerializer, ClaimSerializer, EntrySerializer
from tournaments.systems.results import Ending

STATUS = one_of(Tournament.Status.values)

TOURNAMENT = thing(
    slug=TEXT,
    name=TEXT,
    description=TEXT,
    url=TEXT("The path of its page."),
    game=GAME,
    status=STATUS,
    paused=FLAG,
    version=WHOLE("Grows with every change. Read its other routes again when it has."),
    starts_at=MOMENT,
    time_zone=TEXT,
    check_in_minutes=WHOLE("How long before the start check-in opens."),
    entrants=WHOLE("How many have a place."),
    cap=WHOLE.or_null("How many may."),
    online=FLAG("Whether players with accounts meet on the site."),
    rated=FLAG,
    system=one_of(Tournament.System.values),
    planned_rounds=WHOLE.or_null,
    table_size=WHOLE,
    best_of=WHOLE,
    third_place=FLAG,
    cut=word("single", "double").or_null,
    cut_size=WHOLE.or_null,
).named(
    "Tournament",
    "Its format is as the organizer set it. The record has what a small turnout made of that.",
)

_NAMED = thing(
    id=WHOLE("The entrant's."),
    name=TEXT(
        "A walk-up's is shortened, as in `Ada Q.`, unless the caller is an organizer or the "
        "organizers chose full names."
    ),
)

ENTRANT = _NAMED.plus(
    user=WHOLE.or_null("Null for a walk-up."),
    club=TEXT,
    status=one_of(Entrant.Status.values),
    checked_in=FLAG,
    seed=WHOLE.or_null,
    place=WHOLE.or_null("The final one. Somebody who never showed up gets none."),
).named("Entrant")

_TABLE = thing(
    id=WHOLE,
    round=WHOLE("Numbered in the order in which they opened. Each pool counts as one."),
    number=WHOLE("Sorts the tables of a round. The number that people see is `station`."),
    title=TEXT("Such as `Round 3`, `Pool 2` or `Final`."),
    in_cut=FLAG,
    match=TEXT.or_null("The match's id, if it is online."),
    station=WHOLE.or_null("The table's number in the tent, if it is on paper."),
    why=TEXT("Why these players meet."),
)

TABLE = _TABLE.plus(
    seats=many(_NAMED.plus(score=WHOLE.or_null, won=FLAG))("One seat is a bye."),
    ending=one_of(ending.value for ending in Ending).or_null("Null while it is being played."),
    opened_at=MOMENT,
    finished_at=MOMENT.or_null,
).named("TournamentTable")

STANDING = _NAMED.plus(
    place=WHOLE.or_null(
        "Null at the end for somebody who never showed up. Those who are still in a bracket share "
        "place 1, or after a cut keep the first stage's order."
    ),
    won=WHOLE,
    drawn=WHOLE,
    lost=WHOLE,
    points=NUMBER("After a cut, these and `tiebreaks` are the first stage's."),
    tiebreaks=keyed(NUMBER),
    status=word("still in", "dropped", "disqualified").or_null,
    why=TEXT,
).named("Standing")

CALL = thing(
    tournament=TEXT("Its slug."),
    entrant=WHOLE,
    kind=word("check-in", "online", "paper", "confirm", "bye")(
        "`confirm`: an opponent has reported a result."
    ),
    text=TEXT,
    url=TEXT,
    table=_TABLE.plus(
        match=TEXT.or_null("The one to open now: the sudden death, if one has followed."),
        opponents=many(_NAMED),
    ).or_null("Null for `check-in` and `bye`."),
).named("Call")

ENTRY = thing(
    id=WHOLE("The entrant's."),
    tournament=TEXT,
    status=one_of(Entrant.Status.values),
    place_in_queue=WHOLE.or_null("On the waiting list."),
    checked_in=FLAG,
    deck=TEXT,
).named("Entry")

_DECK = "In fencing, a deck's id."
_REGISTER = Route(
    "Register",
    ENTRY,
    body=explained(EntrySerializer, deck=_DECK),
    refusals={403: "`guest`.", 409: "`closed` or `full`."},
)

ROUTES = {
    "GET tournaments/": Route(
        "List tournaments, the latest start first", page_of(TOURNAMENT), query=TournamentFilters()
    ),
    "GET tournaments/{slug}/": Route("Get a tournament", TOURNAMENT),
    "GET tournaments/{slug}/entrants/": Route(
        "List its entrants, in seed order",
        page_of(ENTRANT),
        about="Before the start it is empty, except for its entrants and organizers. "
        "No public answer holds an e-mail address or a deck.",
    ),
    "GET tournaments/{slug}/tables/": Route(
        "List its tables, by round",
        page_of(TABLE),
        query=explained(TableFilters, entrant="An id.", playing="Only those with no result yet."),
    ),
    "GET tournaments/{slug}/standings/": Route(
        "List its standings, best first", page_of(STANDING), about="Empty before the start."
    ),
    "GET tournaments/{slug}/record/": Route(
        "Get its record",
        OBJECT("What the `pair` and `standings` commands read, with names for ids."),
        refusals={409: "`not-begun`."},
    ),
    "GET my-tables/": Route("List where you are called to, one for each tournament", page_of(CALL)),
    "GET tournaments/{slug}/entry/": Route("Get your entry", ENTRY),
    "PUT tournaments/{slug}/entry/": _REGISTER,
    "POST tournaments/{slug}/entry/": _REGISTER,
    "DELETE tournaments/{slug}/entry/": Route("Withdraw"),
    "POST tournaments/{slug}/check-in/": Route(
        "Check in, and register if need be",
        ENTRY,
        body=explained(CheckInSerializer, deck=_DECK, key="On paper, from the sign's link."),
        refusals={
            403: "`needs-sign` or `guest`.",
            409: "`closed`, `full`, `no-check-in` or `too-early`.",
        },
    ),
    "POST claims/": Route(
        "Claim a walk-up's entry by its code",
        ENTRY,
        body=ClaimSerializer(),
        refusals={409: "`claimed`, or `entered`: you have an entry there already.", **THROTTLED},
    ),
}
