"""Moves, views and records, which both the socket and the routes send."""

from fmsf_site.openapi.shapes import (
    FLAG,
    NUMBER,
    OBJECT,
    TEXT,
    WHOLE,
    either,
    keyed,
    many,
    one_of,
    thing,
    word,
)
from games.models import CharacterPool, Departure, Match
from games.rules.registry import ENGINES

GAME = one_of(ENGINES)
POOL = one_of(CharacterPool.values)("What the players pick their Characters from.")
STATUS = one_of(Match.Status.values)
SEATS = many(WHOLE)
BY_SEAT = many(WHOLE)("By seat.")
CARDS = many(TEXT)
THROWS = many(many(thing(seat=WHOLE, sign=word("rock", "paper", "scissors"))))

MOVE = thing(
    seat=WHOLE.optional("Left out of `deal` and `throws`, which only the server makes."),
    do=word(
        *["strike", "block", "press", "grapple", "yield", "discard", "deal"],
        *["pick", "decline", "use", "throws", "play", "pass"],
    ),
    card=TEXT.optional,
    cards=either(CARDS, many(CARDS)).optional("In any order. A deal's are by seat."),
    line=TEXT.optional("Of the strike being made."),
    target=WHOLE.optional("A seat."),
    character=TEXT.optional("A slug."),
    take=TEXT.optional("A card of the Fight Stack, which an ability takes."),
    victim=TEXT.optional("The slug of a rival's Character."),
    on=WHOLE.optional("In fencing, a place in the Play Pile."),
    rounds=THROWS.optional,
).named("Move", "A move, as a match's record has it.")

PAST_MOVE = MOVE.plus(
    seq=WHOLE,
    count=WHOLE.optional("How many cards were discarded."),
    scorer=WHOLE.optional("The seat that was yielded to."),
).named(
    "PastMove",
    "A move as others saw it. A discard has only its `count`, a deal has no cards, and a use has "
    "only its `character`.",
)

PLAYER = thing(
    id=WHOLE.or_null("The user's."),
    name=TEXT,
    bot=TEXT.or_null("A bot's level."),
    departure=one_of(Departure.values).or_null(
        "Why a bot plays on for this person, or how they caused the match to be called off."
    ),
).named("Player")

RESULT = thing(
    winners=SEATS("None if the match was aborted, or nobody came."),
    ending=word("points", "deck", "time", "forfeit", *Departure.values, "organizer", "aborted"),
    sudden_death=TEXT.or_null("The id of the match that follows, to settle a tie."),
).named("Result")

TIMES = {
    "window_left": NUMBER("The seconds left of the present Press window."),
    "clock": thing(
        seconds=WHOLE,
        increment=WHOLE,
        left=many(NUMBER)("Seconds, by seat."),
        running=SEATS("Their clocks run once `window_left` has passed."),
    ).or_null,
    "idle_left": NUMBER.or_null(
        "The seconds until the awaited people are taken to have left. Null once clocks run."
    ),
    "expected": thing(seats=SEATS, left=NUMBER("Seconds.")).or_null(
        "Who has yet to come to a tournament's table. Opening the socket is coming."
    ),
    "paused": SEATS("Their time stands still, because the site is hearing from nobody else."),
}

_VIEW = thing(
    type=word("view"),
    id=TEXT,
    game=GAME,
    status=STATUS,
    phase=word("waiting", "over"),
    seq=WHOLE("The number of moves in the log."),
    version=WHOLE("Grows with every change, seating included."),
    seat=WHOLE.or_null("Yours, or null for a spectator."),
    players=many(PLAYER.or_null)("By seat. An empty one is null."),
    scores=BY_SEAT,
    hand=CARDS("Your cards. A spectator has none."),
    moves=many(MOVE)("Your legal moves. A discard of no cards stands for every discard."),
    awaited=SEATS.optional("The seats that the game is waiting for."),
    press_window=NUMBER("The table's setting, in seconds."),
    characters=POOL,
    rated=FLAG,
    repeat=FLAG(
        "It was opened as rated, but is not: two of its players have had their three rated "
        "results in seven days. Over HTTP, an open table also says so if that would be so once "
        "you sat down."
    ),
    private=FLAG,
    **TIMES,
    may_abort=FLAG("Whether your leaving, or running out of time, would call the match off."),
    may_return=FLAG("Whether you can take your seat back from a bot."),
    rematch=TEXT.or_null("For its players, the id of a rematch that has been offered or begun."),
    first_lead=thing(
        seat=WHOLE,
        by=word("faire", "show", "throws", "lots", "rules")(
            "`rules` where the game itself or a lesson decides."
        ),
    ).or_null,
    throws=thing(seq=WHOLE("Of the Press that won."), rounds=THROWS).or_null(
        "The latest rock, paper, scissors between Presses."
    ),
    lesson=thing(
        say=TEXT("The coach's words."),
        said=TEXT("Those of a move ago."),
        done=WHOLE("How many of your moves are made."),
        of=WHOLE,
    ).or_null(
        "For the learner of a lesson. `moves` then has only the script's move, a discard's cards "
        "included, and any other is refused."
    ),
    result=RESULT.or_null,
)

_CAST = thing(
    each=WHOLE("How many Characters every seat is entitled to: 2, 1 or 0."),
    to_pick=SEATS("A seat for each pick still to be made, in order."),
    choices=many(TEXT)("The slugs left for you to pick from. `moves` has those you may pick now."),
    picked=many(
        thing(
            seat=WHOLE,
            character=TEXT,
            uses_left=WHOLE.or_null("Null for no limit."),
            discarded=FLAG,
        )
    ),
    cards=keyed(OBJECT)("By slug, the data and text of `picked` and `choices`."),
    fired=many(
        thing(
            seq=WHOLE,
            seat=WHOLE,
            character=TEXT,
            effect=TEXT,
            target=WHOLE.or_null,
            detail=either(TEXT, WHOLE).or_null("Such as a count, a line or a card."),
        )
    )("The abilities that fired in the `recent` moves."),
    pinned=FLAG("Whether the live strike cannot be Grappled."),
    open_hands=many(thing(seat=WHOLE, hand=CARDS))("The hands that an ability shows to you."),
).named("Cast", "At a table with Characters.")

_IN_PLAY = _VIEW.plus(
    points_to_win=WHOLE,
    awaited=SEATS("The seats that the game is waiting for."),
    hand_sizes=BY_SEAT,
    recent=many(PAST_MOVE)("The last 12."),
)

_FIGHT_VIEW = _IN_PLAY.plus(
    game=word("fmsf"),
    phase=word("pick", "lead", "answer", "discard", "over"),
    deck_size=WHOLE,
    fight_stack=CARDS,
    live=thing(owner=WHOLE, target=WHOLE, line=TEXT, card=TEXT, blocks_needed=WHOLE).or_null(
        "The strike that awaits an answer."
    ),
    cast=_CAST.optional,
).named("FightView", "Five Minute Sword Fight, once play has begun.")

FACE = thing(name=TEXT, type=TEXT, type_name=TEXT, text=TEXT, flavour=TEXT, art=TEXT, data=OBJECT)

_PILE = many(
    thing(
        seat=WHOLE,
        card=TEXT,
        on=WHOLE.or_null("A place in the pile."),
        attack=FLAG,
        cancels=FLAG,
        stands=FLAG,
        cancelled_by=WHOLE.or_null("A place in the pile."),
    )
).named("Pile", "The Play Pile, in order.")

_RULING = thing(
    sentence=TEXT,
    notes=many(TEXT)("A sentence for each other effect."),
    right_of_way=WHOLE.or_null("A place in the pile."),
    touches=BY_SEAT,
    events=many(thing(seat=WHOLE, what=TEXT("Such as `touch`, `yellow`, `red` or `break`."))),
)

_BOUT_ENDING = thing(
    how=word("touches", "time", "priority", "draw", "weapons", "black-card"),
    winners=SEATS,
    sentence=TEXT,
).named("BoutEnding")

_BOUT_VIEW = _IN_PLAY.plus(
    game=word("fencing"),
    phase=word("open", "exchange", "over"),
    turn=WHOLE("The seat whose turn it is."),
    why_not=keyed(TEXT)("At your go, the reason for each card in hand that cannot be played."),
    most_discards=WHOLE,
    discard_warning=TEXT("At your turn, what a small discard would cost, if anything."),
    first=thing(seat=WHOLE, shown=many(CARDS))("Who began, and the cards that decided it."),
    deck_sizes=BY_SEAT,
    penalties=BY_SEAT,
    penalty_cards=many(many(word("yellow", "red", "black")))("By seat."),
    weapons=many(many(thing(card=TEXT, broken=FLAG, in_hand=FLAG)))("By seat."),
    relics=many(CARDS)("By seat."),
    director=CARDS,
    set_aside=WHOLE("How many Director cards are."),
    idle_turns=WHOLE("Empty discards in a row."),
    pile=_PILE,
    pass_ends=FLAG("Whether a pass would now end the exchange."),
    if_passed=_RULING.plus(
        scores=BY_SEAT, penalties=BY_SEAT, weapons=BY_SEAT, ending=_BOUT_ENDING.or_null
    ).or_null("In an exchange, the ruling if both passed now."),
    call=_RULING.plus(seq=WHOLE, pile=_PILE).or_null("The latest ruling."),
    ending=_BOUT_ENDING.or_null,
    faces=keyed(FACE)("For every card named in this view."),
).named(
    "BoutView",
    "Fencing, once play has begun. A seat is awaited at every go, even when it can only pass.",
)

VIEW = either(
    _VIEW.named("WaitingView", "A table where play has not begun."), _FIGHT_VIEW, _BOUT_VIEW
).named("View", "All that you may see of a match.")

_RECORD = thing(
    format=WHOLE, to=WHOLE.optional("The points that win, in sudden death."), moves=many(MOVE)
)

RECORD = either(
    _RECORD.plus(
        game=word("fmsf"),
        seats=WHOLE,
        first=WHOLE("The seat that leads."),
        deck=CARDS("Top first."),
        characters=OBJECT.optional("Those that were picked, and their text."),
    ),
    _RECORD.plus(
        game=word("fencing"),
        decks=many(CARDS)("By seat, and top first."),
        directors=CARDS("Top first."),
        weapons=many(CARDS)("By seat."),
        cards=keyed(OBJECT).optional("The data and text of every card beyond the core ones."),
    ),
).named("MatchRecord", "Enough to play the match again, as the `replay` command does.")
