from binder.api.trades import OfferSerializer
from fmsf_site.openapi.route import Route, explained
from fmsf_site.openapi.shapes import FLAG, MOMENT, TEXT, WHOLE, many, page_of, thing, word

TRADE = thing(
    id=WHOLE,
    status=word("open", "accepted", "declined", "withdrawn", "lapsed"),
    with_=TEXT("The other fan's name."),
    mine=FLAG("Whether you proposed it."),
    give=many(TEXT)("The slugs of the cards that you would give."),
    take=many(TEXT),
    offered_at=MOMENT,
    lapses_at=MOMENT,
).named("Trade")

_TWICE = "The same answer twice does no harm."
_CLOSED = "`closed`: it is not open."
_MISSING = "`missing`: a side lacks a card."

ROUTES = {
    "GET trades/matches/": Route(
        "List up to 20 fans to trade with",
        page_of(thing(name=TEXT, they_have=many(TEXT), they_want=many(TEXT))),
        about="Empty until `matching` is on, in your binder's choices.",
    ),
    "GET trades/": Route("List your trades, newest first", page_of(TRADE)),
    "POST trades/": Route(
        "Offer a trade",
        TRADE,
        status=201,
        about="The same offer again, while it is open, gives that trade.",
        body=explained(
            OfferSerializer, to="A fan's name.", give="At least one slug. One can be repeated."
        ),
        refusals={409: f"{_MISSING} `unavailable`: that fan is a guest, or has blocked you."},
    ),
    "GET trades/{id}/": Route("Get a trade of yours", TRADE),
    "POST trades/{id}/accept/": Route(
        "Accept an offer to you", TRADE, about=_TWICE, refusals={409: f"{_MISSING} {_CLOSED}"}
    ),
    "POST trades/{id}/decline/": Route(
        "Decline an offer to you", TRADE, about=_TWICE, refusals={409: _CLOSED}
    ),
    "POST trades/{id}/withdraw/": Route(
        "Withdraw an offer of yours", TRADE, about=_TWICE, refusals={409: _CLOSED}
    ),
}
