"""Fencing bouts with known cards, and decks to bring to them."""

from collections import Counter

from games.fencing import services
from games.rules.fencing.base_set import BASE_SET
from games.rules.fencing.starter_decks import STARTER_DECKS

STARTERS = list(STARTER_DECKS)

PUBLISHED_EXAMPLE = [
    {"seat": 0, "do": "play", "card": "lunge"},
    {"seat": 1, "do": "play", "card": "parry", "on": 0},
    {"seat": 0, "do": "pass"},
    {"seat": 1, "do": "play", "card": "riposte", "on": 1},
    {"seat": 0, "do": "play", "card": "hit-director", "on": 2},
    {"seat": 1, "do": "play", "card": "miss", "on": 3},
    {"seat": 0, "do": "play", "card": "swearing", "on": 2},
    {"seat": 1, "do": "play", "card": "director-didnt-hear", "on": 5},
    {"seat": 0, "do": "play", "card": "swearing", "on": 4},
]

EXAMPLE_HANDS = (
    "lunge hit-director swearing swearing lunge priority parry",
    "parry riposte miss director-didnt-hear director-didnt-hear lunge bout-committee",
)

LEVEL_AT_TIME = [{"seat": turn % 2, "do": "discard", "cards": []} for turn in range(4)]


def stacked(left=EXAMPLE_HANDS[0], right=EXAMPLE_HANDS[1]):
    """A set-up with these opening hands, in which seat 0 starts."""
    return {
        "decks": [[*left.split(), *["lunge"] * 30], [*right.split(), *["parry"] * 30]],
        "directors": ["by-the-book"] * 6,
        "weapons": [["foil"] * 3] * 2,
    }


def own_deck(user, name="Secret Weapon"):
    """A legal deck that is none of the starters."""
    counts = dict(STARTER_DECKS[STARTERS[-1]].counts)
    counts["grandads-rapier" if "grandads-rapier" not in counts else "maraging-blade"] = 1
    return services.create(user_id=user.pk, name=name, counts=counts)


def spoil(deck):
    type(deck).objects.filter(pk=deck.pk).update(counts={"lunge": 2})


def dealt(setup, seat):
    """How many of each play card and weapon a seat has in a set-up."""
    return Counter([*setup["decks"][seat], *setup["weapons"][seat]])


def dealt_from(counts):
    return {card: n for card, n in counts.items() if BASE_SET[card]["type"] != "director"}
