from fmsf_site.openapi.matches import GAME
from fmsf_site.openapi.route import Route
from fmsf_site.openapi.shapes import DAY, FLAG, TEXT, WHOLE, Shape, many, page_of, thing

_RANKED = thing(rank=WHOLE, player=WHOLE("The user's id."), name=TEXT)
RATING = _RANKED.plus(
    rating=WHOLE,
    provisional=FLAG("It rests on fewer than five different opponents, and ranks below the rest."),
    played=WHOLE,
    won=WHOLE,
).named("Rating")
COLLECTOR = _RANKED.plus(different=WHOLE, copies=WHOLE).named("Collector")

HISTORY = RATING.plus(
    game=GAME,
    history=many(thing(played=WHOLE, day=DAY, rating=WHOLE))(
        "Past 64 matches it has the first, the last, and evenly spaced ones between."
    ),
).named("RatingHistory")

PRIZE = thing(
    card=TEXT,
    for_=TEXT("In words."),
    from_place=WHOLE,
    to_place=WHOLE.or_null,
    winners=many(thing(entrant=WHOLE, player=WHOLE.or_null, name=TEXT)),
).named("Prize")


def _board_of(line: Shape) -> Shape:
    return page_of(line).plus(mine=line.or_null("Your own line, on every page."))


ROUTES = {
    "GET leaderboards/{game}/": Route(
        "List the ratings of fmsf or fencing",
        _board_of(RATING),
        query={"season": "A year, or a season's slug."},
    ),
    "GET seasons/": Route(
        "List the seasons that have begun",
        page_of(thing(season=TEXT("Its slug."), name=TEXT, first_day=DAY, last_day=DAY)),
    ),
    "GET tournaments/{slug}/leaderboard/": Route("List one event's ratings", _board_of(RATING)),
    "GET tournaments/{slug}/prizes/": Route("List an event's prizes", page_of(PRIZE)),
    "GET players/{player_id}/ratings/": Route("List a player's ratings", page_of(HISTORY)),
    "GET leaderboards/collectors/": Route("List the collectors", _board_of(COLLECTOR)),
    "GET leaderboards/collectors/me/": Route("See whether you are listed", thing(on_board=FLAG)),
    "PUT leaderboards/collectors/me/": Route("Join the collectors", refusals={403: "`guest`."}),
    "DELETE leaderboards/collectors/me/": Route("Leave the collectors"),
}
