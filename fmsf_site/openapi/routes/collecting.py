from binder.api import cards, collections, redemptions
from binder.models.cards import Character
from fmsf_site.openapi.route import Route, explained
from fmsf_site.openapi.shapes import (
    DAY,
    ERROR,
    FLAG,
    MOMENT,
    OBJECT,
    TEXT,
    WHOLE,
    all_of,
    either,
    many,
    one_of,
    page_of,
    thing,
    word,
)

CARD = thing(
    card=TEXT("Its slug."),
    name=TEXT,
    kind=one_of(Character.Kind.values)("`fencing` is a promotional card for that game."),
    motto=TEXT,
    performer=TEXT,
    set=TEXT.or_null("A slug."),
    picture=TEXT("A path. Empty for a card that shows its emblem."),
    ability=OBJECT,
    wording=TEXT("The ability, in words."),
    is_starter=FLAG,
).named("Card")

OWNED = CARD.plus(count=WHOLE, self_reported=WHOLE("How many of `count` are.")).named("OwnedCard")
WON = CARD.plus(
    cards=many(CARD)("All of a pack."),
    url=TEXT("The page that shows it."),
    traded_away=many(TEXT)("The slugs of those in `cards` that you have since parted with."),
).named("Won")

_PLACE = thing(event=TEXT("Its slug."), name=TEXT, place=TEXT)
EVENT = _PLACE.plus(
    first_day=DAY, last_day=DAY, time_zone=TEXT, website=TEXT, performers=many(TEXT)
).named("Event")

COPY = thing(
    card=TEXT,
    source=word("code", "prize", "trade", "self-reported"),
    event=_PLACE.or_null,
    prize_at=TEXT.or_null("A tournament's name."),
    won_on=DAY.or_null,
    traded_from=TEXT.or_null("A fan's name."),
    gained_at=MOMENT,
).named("Copy")

CHOICES = thing(
    shared=FLAG("Whether anybody with the link can see your binder."),
    link=TEXT.or_null,
    matching=FLAG("Whether you are suggested to others for trades, and they to you."),
).named("Choices")

PREVIEW = thing(
    cards=many(thing(card=TEXT, count=WHOLE, owned=WHOLE)),
    problems=many(thing(row=WHOLE, text=TEXT, cause=TEXT)),
    warnings=many(TEXT),
    owned=WHOLE("How many of these cards you have already, in all."),
    read_as=many(thing(key=TEXT, value=TEXT, shown=TEXT))(
        "The headings and columns that were taken. `choices` takes the same keys and values."
    ),
).named("ImportPreview")

_ATTEMPT = {"code": TEXT, "status": WHOLE("What it would have been answered with alone.")}
_PROSE = FLAG("It is part of a message around a code, and may not have been tried.")
_OFFLINE_FOR = "The seconds since it was entered, to claim the batch's grace period."
THROTTLED = {429: "`throttled`: too many wrong codes. See `Retry-After`."}

ROUTES = {
    "POST redemptions/": Route(
        "Redeem a code",
        WON("The card is yours."),
        status=201,
        also={200: WON("You have redeemed this code before.")},
        body=explained(redemptions.CodeSerializer, offline_for=_OFFLINE_FOR),
        refusals={
            400: "`blank`: it holds no letter or digit.",
            403: "`guest`: you are a guest, and half of its uses are gone.",
            404: "`unknown`: it is mistyped, or was never minted. `detail` says which.",
            409: "`used`: its uses are spent. `not-yet`: its time has not come.",
            410: "`expired`: its time has passed. `revoked`: it was withdrawn.",
            **THROTTLED,
        },
    ),
    "POST redemptions/several/": Route(
        "Redeem each code in a text",
        all_of(either(WON.plus(**_ATTEMPT), ERROR.plus(**_ATTEMPT, is_prose=_PROSE))),
        body=explained(redemptions.PasteSerializer, offline_for=_OFFLINE_FOR),
    ),
    "GET cards/": Route(
        "List every card",
        page_of(OWNED.plus(wished=FLAG, meet_at=EVENT.or_null("Where to meet its performer."))),
        query=explained(cards.FilterSerializer, q="Words to look for.", set="A slug."),
    ),
    "GET events/": Route(
        "List the public events that are not over",
        page_of(EVENT),
        query={"performer": "Only those with this performer."},
    ),
    "GET binder/": Route("List your cards", page_of(OWNED)),
    "GET binder/sets/": Route(
        "Count your cards of each set",
        page_of(thing(set=TEXT.or_null, name=TEXT.or_null, owned=WHOLE, total=WHOLE)),
        about="Cards in no set count under null.",
    ),
    "GET binder/copies/": Route(
        "List your copies, and how you came by each", page_of(COPY), query={"card": "A slug."}
    ),
    "PUT binder/paper/{slug}/": Route(
        "Set how many self-reported copies of a card you have", body=collections.PaperSerializer()
    ),
    "GET binder/choices/": Route("See who can find your binder", CHOICES),
    "PATCH binder/choices/": Route(
        "Choose who can find your binder", CHOICES, body=collections.ChoicesSerializer()
    ),
    "GET binder/shared/{key}/": Route(
        "List a shared binder's cards", page_of(OWNED), about="`key` is the last part of its link."
    ),
    "GET binder/export/": Route("Download your binder", TEXT, media_type="text/csv"),
    "POST binder/import/": Route(
        "Import a list of cards",
        PREVIEW("Without `confirm`, a preview."),
        also={201: thing(added=WHOLE)("With `confirm`, it is saved.")},
        body=explained(
            collections.ImportSerializer,
            overlap="What to do about cards that you have already.",
            owned="The preview's. With it, a request that arrives twice does not add twice.",
            choices='How to read the list, such as `{"count": "Foil Qty"}`. `name`, `count` and '
            "`status` take a heading, several joined by `+`, or `none`.",
        ),
        refusals={
            409: "`would-double`: you have some of its cards, and gave no `overlap`. `changed`: "
            "`owned` no longer holds. `unclear`: it can be read in two ways, and `detail` says "
            "what to put in `choices`."
        },
    ),
    "GET wishlist/": Route("List the cards that you wish for", page_of(CARD)),
    "PUT wishlist/{slug}/": Route("Wish for a card"),
    "DELETE wishlist/{slug}/": Route("Stop wishing for a card"),
}
