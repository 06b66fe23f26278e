"""The base set's Director cards. Three at a time make up the Director."""

from games.rules.protocol import Json

DIRECTORS: dict[str, Json] = {
    "by-the-book": {
        "name": "By the Book",
        "flavour": "Rare, and protected by law.",
    },
    "deaf-ear": {
        "name": "Deaf Ear",
        "flavour": "“What a nice thing to say.”",
        "rules": [{"rule": "unheard", "kind": "swearing"}],
    },
    "blind-to-lunges": {
        "name": "Blind to Lunges",
        "flavour": "“I saw a preparation. A long, low one.”",
        "rules": [{"rule": "not-given", "kind": "lunge"}],
    },
    "loves-a-riposte": {
        "name": "Loves a Riposte",
        "flavour": "Has been known to applaud.",
        "rules": [{"rule": "double", "kind": "riposte"}],
    },
    "no-running": {
        "name": "No Running!",
        "flavour": "Works weekdays at the swimming pool.",
        "rules": [{"rule": "offence", "kind": "fleche"}],
    },
    "eagle-eye": {
        "name": "Eagle Eye",
        "flavour": "Saw what you did. Saw what you were going to do.",
        "rules": [{"rule": "offence", "kind": "dirty-trick", "only": "ahead"}],
    },
    "short-memory": {
        "name": "Short Memory",
        "flavour": "“The attack was from the… who went last?”",
        "rules": [{"rule": "last-word"}],
    },
    "soft-spot": {
        "name": "Soft Spot",
        "flavour": "Always cheers for the tortoise.",
        "rules": [{"rule": "larger-hand", "number": 2, "only": "behind"}],
    },
    "holds-a-grudge": {
        "name": "Holds a Grudge",
        "flavour": "Remembers you from the under-twelves.",
        "rules": [{"rule": "smaller-hand", "number": 2, "only": "carded"}],
    },
    "lost-the-yellow-card": {
        "name": "Lost the Yellow Card",
        "flavour": "Luckily, the red one was in the other pocket.",
        "rules": [{"rule": "straight-red"}],
    },
    "three-strikes": {
        "name": "Three Strikes",
        "flavour": "Came here by mistake from the baseball.",
        "rules": [{"rule": "third-black"}],
    },
    "wants-lunch": {
        "name": "Wants Lunch",
        "flavour": "The canteen shuts at two.",
        "rules": [{"rule": "passivity", "number": 3}],
    },
    "lost-the-thread": {
        "name": "Lost the Thread",
        "flavour": "“There was some fencing. No touch.”",
        "rules": [{"rule": "not-given", "kind": "attack", "only": "long"}],
    },
    "loves-a-show": {
        "name": "Loves a Show",
        "flavour": "Learned the rules from pirate films.",
        "rules": [{"rule": "double", "kind": "attack", "only": "long"}],
    },
    "old-school": {
        "name": "Old School",
        "flavour": "In their day, you went where you were pointing.",
        "rules": [{"rule": "barred", "kind": "feint"}],
    },
    "attackers-friend": {
        "name": "Attacker's Friend",
        "flavour": "Fortune favours whoever started it.",
        "rules": [{"rule": "guarded", "kind": "opening-attack", "against": "dirty-trick"}],
    },
    "carried-away": {
        "name": "Carried Away",
        "flavour": "“Marvellous! Do it again!”",
        "rules": [{"rule": "momentum", "kind": "attack"}],
    },
}
