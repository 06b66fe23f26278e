"""The Five Minute Sword Fight lesson, to two points. A card is written "strike/block"."""

from collections import Counter
from random import Random

from games.lessons.scripts.lesson import BOT, LEARNER, Lesson, bot, chance, you
from games.rules.protocol import Json
from games.rules.registry import ENGINES

TOP_OF_THE_DECK = [
    # The learner's hand, and the bot's.
    *["high/side", "high/high", "side/low", "high/high", "low/side"],
    *["low/high", "diagonal/low", "diagonal/diagonal", "high/low", "side/diagonal"],
    # After the first point: two for the learner, and one for the bot.
    *["low/low", "diagonal/high", "side/high"],
    # After the second: one for the bot, and two for the learner.
    *["press-low", "wild", "grapple"],
    # This one joins the Grapple's deal.
    "high/diagonal",
]

STEPS = [
    you(
        "strike",
        "The red half of a card is its strike. Strike High at {bot}!",
        card="high/side",
        line="high",
        target=BOT,
    ),
    bot("block", "Has {bot} a High shield?", cards=["low/high"], line="low", target=LEARNER),
    you(
        "block",
        "{bot} blocked, and strikes back Low! Block with a black Low shield.",
        cards=["side/low"],
        line="side",
        target=BOT,
    ),
    bot("yield", "Blocked! And your card strikes back."),
    bot("discard", "A point for you!", cards=[]),
    you(
        "strike",
        "{bot} could not block, so you scored! The scorer strikes next.",
        card="low/side",
        line="low",
        target=BOT,
    ),
    bot("block", cards=["diagonal/low"], line="diagonal", target=LEARNER),
    you("yield", "Ouch! You have no Diagonal shield, so you must yield the point."),
    you(
        "discard",
        "When {bot} scores, you may swap cards. You have two alike, so swap one.",
        cards=["high/high"],
    ),
    bot("strike", card="diagonal/diagonal", line="diagonal", target=LEARNER),
    you(
        "block",
        "Diagonal again! But you drew a Wild, which blocks any line.",
        cards=["wild"],
        line="side",
        target=BOT,
    ),
    bot("press", card="press-low", target=LEARNER),
    you("grapple", "A Press! That takes two shields, and you have one. Escape with a Grapple."),
    chance("deal", cards=[["wild", "press-low"], ["diagonal/diagonal", "high/diagonal"]]),
    you(
        "press",
        "The played cards were dealt out. Now the Press is yours! It works even out of turn.",
        card="press-low",
        target=BOT,
    ),
    bot("yield", "Has {bot} two Low shields?"),
]


def _stacked_setup() -> Json:
    setup = ENGINES["fmsf"].shuffle(seats=2, first=LEARNER, sudden_death=False, rng=Random(0))
    rest = Counter[str](setup["deck"]) - Counter(TOP_OF_THE_DECK)
    return {**setup, "deck": [*TOP_OF_THE_DECK, *sorted(rest.elements())], "to": 2}


LESSON = Lesson(
    game="fmsf",
    stacked=_stacked_setup(),
    steps=STEPS,
    farewell="Now you know every card! A real fight goes to five points.",
)
