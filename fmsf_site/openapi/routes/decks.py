from fmsf_site.openapi.matches import FACE
from fmsf_site.openapi.route import Route, explained
from fmsf_site.openapi.shapes import FLAG, TEXT, WHOLE, all_of, keyed, many, page_of, thing
from games.fencing.api import ChangesSerializer, NewDeckSerializer

CARD = FACE.plus(
    id=TEXT, most=WHOLE.or_null("Copies in one deck."), promotional=FLAG, credit=TEXT
).named("FencingCard")

DECK = thing(
    id=TEXT,
    name=TEXT,
    starter=FLAG,
    shared=FLAG,
    counts=keyed(WHOLE)("By card id."),
    list=TEXT("The deck as text."),
    problems=many(TEXT)("What keeps you from bringing it to a table."),
).named("Deck")

ROUTES = {
    "GET fencing/cards/": Route("List the cards", page_of(CARD), query={"q": "Words to look for."}),
    "GET fencing/decks/": Route(
        "List the starter decks, then your own",
        all_of(DECK),
        about="The starter decks are `classicist`, `whirlwind` and `scoundrel`.",
    ),
    "POST fencing/decks/": Route(
        "Make a deck",
        DECK.plus(
            left_out=many(TEXT)("The lines of a sideboard in `list`, which a deck does not have."),
            skipped=many(TEXT)("The lines of `list` that were taken for headings."),
        ),
        status=201,
        about="Give one of `counts`, `list` and `copy_of`. The same deck again gives that deck.",
        body=explained(
            NewDeckSerializer, counts="By card id.", list="As text.", copy_of="A deck's id."
        ),
    ),
    "GET fencing/decks/{key}/": Route("Get a starter deck, your own, or a shared one", DECK),
    "PATCH fencing/decks/{key}/": Route(
        "Change a deck", DECK, body=explained(ChangesSerializer, counts="All of them, by card id.")
    ),
    "DELETE fencing/decks/{key}/": Route("Delete a deck"),
}
