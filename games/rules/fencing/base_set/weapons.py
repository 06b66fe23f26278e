"""The base set's weapons. Only the one in hand counts: the first that still works."""

from games.rules.protocol import Json

WEAPONS: dict[str, Json] = {
    "foil": {
        "name": "Foil",
        "flavour": "Not the kind for sandwiches.",
    },
    "epee": {
        "name": "Épée",
        "flavour": "Everything is target, and nobody is in a hurry.",
        "rules": [
            {"rule": "guarded", "kind": "answering-attack", "against": "parry"},
            {"rule": "smaller-hand", "number": 1},
        ],
    },
    "sabre": {
        "name": "Sabre",
        "flavour": "The bout will be over before you have read this.",
        "rules": [
            {"rule": "momentum", "kind": "opening-attack"},
            {"rule": "smaller-hand", "number": 1},
        ],
    },
    "pistol-grip": {
        "name": "Pistol Grip",
        "flavour": "Shaped like a ginger root. Holds like a handshake.",
        "rules": [
            {"rule": "guarded", "kind": "parry", "against": "card"},
            {"rule": "barred", "kind": "fleche"},
        ],
    },
    "french-grip": {
        "name": "French Grip",
        "flavour": "Hold the very end, and gain two inches and an accent.",
        "rules": [
            {"rule": "larger-hand", "number": 1},
            {"rule": "barred", "kind": "riposte", "only": "ahead"},
        ],
    },
    "club-loaner": {
        "name": "Club Loaner",
        "flavour": "Bent in three places. Nobody can tell where it is going.",
        "rules": [{"rule": "guarded", "kind": "lunge", "against": "parry"}],
        "effects": [{"do": "break-own", "when": "you-score"}],
    },
    "grandads-rapier": {
        "name": "Grandad's Rapier",
        "flavour": "It was over the fireplace this morning.",
        "rules": [{"rule": "double", "kind": "attack"}],
        "effects": [{"do": "break-own", "when": "you-score"}],
    },
    "maraging-blade": {
        "name": "Maraging Blade",
        "flavour": "Cost more than the car that brought it.",
        "rules": [
            {"rule": "guarded", "kind": "lunge", "against": "dirty-trick"},
            {"rule": "barred", "kind": "swearing"},
        ],
    },
}
