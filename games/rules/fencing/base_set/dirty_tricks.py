"""The base set's Dirty Tricks: bad luck and bad manners, played on the opponent."""

from games.rules.protocol import Json

DIRTY_TRICKS: dict[str, Json] = {
    "hit-director": {
        "name": "Hit Director",
        "flavour": "A lovely touch, on entirely the wrong person.",
        "on": ["attack"],
        "cancels": True,
        "counts_as": "hit-director",
    },
    "miss": {
        "name": "Miss",
        "flavour": "The air never stood a chance.",
        "on": ["attack", "hit-director"],
        "cancels": True,
    },
    "swearing": {
        "name": "Swearing",
        "flavour": "“Oh, fiddlesticks!”, or words to that effect.",
        "on": ["card"],
        "counts_as": "swearing",
        "effects": [{"do": "penalise"}],
    },
    "blade-snaps": {
        "name": "Blade Snaps",
        "flavour": "Now they have two short ones.",
        "on": ["attack"],
        "cancels": True,
        "effects": [{"do": "break"}],
    },
    "body-cord-fails": {
        "name": "Body Cord Fails",
        "flavour": "It worked perfectly in the car park.",
        "on": ["opening-attack"],
        "cancels": True,
        "effects": [{"do": "disarm", "kind": "attack"}],
    },
    "corps-a-corps": {
        "name": "Corps-à-Corps",
        "flavour": "French for “oof”.",
        "on": ["attack"],
        "cancels": True,
        "proof": "card",
        "effects": [{"do": "foul"}],
    },
    "cover-target": {
        "name": "Cover Target",
        "flavour": "That arm has always lived there.",
        "on": ["lunge", "riposte"],
        "cancels": True,
        "effects": [{"do": "draw", "number": 1}],
    },
    "hit-the-floor": {
        "name": "Hit the Floor",
        "flavour": "The light came on. Why spoil it with details?",
        "on": ["parry", "dirty-trick"],
        "only": "not-ahead",
        "attack": True,
    },
    "victory-scream": {
        "name": "Victory Scream",
        "flavour": "Whoever is loudest must have scored.",
        "on": ["attack"],
        "own": True,
        "effects": [
            {"do": "go-again", "when": "you-score"},
            {"do": "rattle", "number": 2, "when": "you-score"},
        ],
    },
    "look-a-squirrel": {
        "name": "Look, a Squirrel!",
        "flavour": "Indoors. In February. And still they looked.",
        "on": ["parry", "action"],
        "cancels": True,
    },
    "sudden-cramp": {
        "name": "Sudden Cramp",
        "flavour": "It comes on whenever you are winning.",
        "on": ["attack"],
        "only": "ahead",
        "cancels": True,
        "effects": [{"do": "stall", "number": 2}],
    },
    "tread-on-the-blade": {
        "name": "Tread on the Blade",
        "flavour": "Oh, was that yours?",
        "on": ["parry"],
        "effects": [{"do": "foul"}, {"do": "break"}],
    },
    "mask-toss": {
        "name": "Mask Toss",
        "flavour": "A new club record: eleven metres.",
        "on": ["card"],
        "only": "they-carded",
        "counts_as": "swearing",
        "effects": [{"do": "penalise"}, {"do": "rattle", "number": 1}],
    },
    "smelly-glove": {
        "name": "Smelly Glove",
        "flavour": "Unwashed since the under-tens.",
        "on": ["card"],
        "effects": [{"do": "rattle", "number": 3}],
    },
}
