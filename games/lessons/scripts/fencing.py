"""The fencing lesson, to three touches. `on` is a place in the Play Pile, counted from 0."""

from collections import Counter
from random import Random

from games.lessons.scripts.lesson import Lesson, bot, you
from games.rules.protocol import Json
from games.rules.registry import ENGINES

# Top first, so the first seven are the hand. The learner starts, as Lunge comes before Parry.
LEARNERS_DECK = [
    *["lunge", "parry", "riposte", "miss", "swearing", "priority", "director-didnt-hear"],
    *["bout-committee", "blade-snaps", "lunge", "hit-director"],
    *["riposte", "parry", "lunge"] * 3,
]
BOTS_DECK = [
    *["lunge", "riposte", "priority", "bout-committee", "lunge", "riposte", "hit-director"],
    *["parry", "lunge", "riposte", "lunge"],
    *["lunge", "riposte", "parry"] * 3,
]
DIRECTOR = ["lost-the-yellow-card", "by-the-book", "by-the-book"]
WEAPONS = ["foil"] * 3

STEPS = [
    you("play", "Three touches win this lesson. Attack {bot} with a Lunge!", card="lunge"),
    bot("pass", "Will {bot} stop it?"),
    you("pass", "{bot} passes. Pass too: two passes in a row end the exchange."),
    # The table holds the Director's call until the learner carries on, so these words stay.
    bot("play", "A touch! The referee, called the Director, gives it to you.", card="lunge"),
    you("play", "Now {bot} lunges at you. A Parry cancels an attack.", card="parry", on=0),
    bot("pass", "Parried!"),
    you("play", "After your Parry, you can hit back with a Riposte.", card="riposte", on=1),
    bot("play", card="hit-director", on=2),
    you(
        "play", "A Dirty Trick cancels your Riposte! Cancel the trick with Miss.", card="miss", on=3
    ),
    bot("pass"),
    you("pass", "Your Riposte stands again! Only cards that stand count."),
    you("play", "Two touches! It is your turn, so lunge again.", card="lunge"),
    bot("play", card="parry", on=0),
    you("play", "Parried! Swearing gets {bot} a penalty. Try it!", card="swearing", on=1),
    bot("pass", "“Oh, fiddlesticks!”"),
    you(
        "pass",
        "A first penalty is a yellow card. But this Director has only a red one: a touch for you!",
    ),
]


def _stacked_setup() -> Json:
    # The engine writes the cards' texts into the set-up. With no `cards` of its own, a deck takes
    # them from the base set, which the site's owner cannot edit.
    kit = {"counts": Counter([*LEARNERS_DECK, *BOTS_DECK, *DIRECTOR, *WEAPONS]), "cards": {}}
    setup = ENGINES["fencing"].shuffle(
        seats=2, first=0, sudden_death=False, rng=Random(0), kits=[kit, kit]
    )
    return {
        **setup,
        "decks": [LEARNERS_DECK, BOTS_DECK],
        "directors": DIRECTOR,
        "weapons": [WEAPONS, WEAPONS],
        "to": 3,
    }


LESSON = Lesson(
    game="fencing",
    stacked=_stacked_setup(),
    steps=STEPS,
    farewell="Well fenced! A real bout goes to five touches, and every Director has other habits.",
)
