"""The base set's Relics. Each stays in play until it is used up."""

from games.rules.protocol import Json

RELICS: dict[str, Json] = {
    "priority": {
        "name": "Priority",
        "flavour": "Years of training, settled by a coin.",
        "rules": [{"rule": "priority"}],
    },
    "lucky-socks": {
        "name": "Lucky Socks",
        "flavour": "Washing them would let the luck out.",
        "rules": [{"rule": "larger-hand", "number": 1}],
    },
    "roll-of-tape": {
        "name": "Roll of Tape",
        "flavour": "By weight, the weapon is now mostly tape.",
        "rules": [{"rule": "spare-weapon"}],
        "effects": [{"do": "mend", "when": "you-score"}],
    },
    "note-from-home": {
        "name": "Note from Home",
        "flavour": "“Please excuse my child, who is not usually like this.”",
        "rules": [{"rule": "spare-penalty"}],
    },
    "rusty-lame": {
        "name": "Rusty Lamé",
        "flavour": "The green patch has not registered a hit in years.",
        "rules": [{"rule": "spare-touch", "kind": "attack"}],
    },
    "old-maestro": {
        "name": "Old Maestro",
        "flavour": "Taught the Director. Taught the Director's mother.",
        "rules": [{"rule": "always-given", "kind": "attack"}],
    },
    "noisy-parents": {
        "name": "Noisy Parents",
        "flavour": "They do not know the rules, but they know the volume.",
        "rules": [{"rule": "smaller-hand", "number": 1, "theirs": True}],
    },
    "club-mascot": {
        "name": "Club Mascot",
        "flavour": "The bear believes in you.",
        "effects": [{"do": "fetch", "kind": "attack", "when": "they-score"}],
    },
    "emergency-banana": {
        "name": "Emergency Banana",
        "flavour": "Found at the bottom of the bag. Probably this season's.",
        "effects": [
            {"do": "extra-touch", "when": "you-score"},
            {"do": "use-up", "when": "you-score"},
        ],
    },
    "dog-eared-rule-book": {
        "name": "Dog-Eared Rule Book",
        "flavour": "Falls open at the page about cheating.",
        "rules": [{"rule": "barred", "kind": "dirty-trick", "theirs": True, "only": "ahead"}],
    },
}
