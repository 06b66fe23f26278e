"""The base set's Actions: what goes on around the fencing, mostly within the rules."""

from games.rules.protocol import Json

ACTIONS: dict[str, Json] = {
    "director-didnt-hear": {
        "name": "Director Didn't Hear",
        "flavour": "Masks are wonderful things.",
        "on": ["swearing"],
        "cancels": True,
    },
    "bout-committee": {
        "name": "Bout Committee",
        "flavour": "Three blazers, one rule book, no hurry.",
        "opens": True,
        "effects": [{"do": "new-director"}],
    },
    "polite-question": {
        "name": "Polite Question",
        "flavour": "“Could you talk me through that one, please?”",
        "opens": True,
        "effects": [{"do": "nudge-director"}, {"do": "go-again"}],
    },
    "video-replay": {
        "name": "Video Replay",
        "flavour": "It looks even worse in slow motion.",
        "on": ["dirty-trick"],
        "cancels": True,
    },
    "i-saw-that": {
        "name": "I Saw That!",
        "flavour": "So did everyone else in the hall.",
        "on": ["dirty-trick"],
        "effects": [{"do": "penalise"}],
    },
    "black-card": {
        "name": "Black Card",
        "flavour": "Please collect your bag on the way out.",
        "on": ["dirty-trick"],
        "only": "they-red-carded",
        "effects": [{"do": "black-card"}],
    },
    "halt": {
        "name": "Halt!",
        "flavour": "Nobody knows what happened, but it has to stop.",
        "on": ["answering-attack"],
        "cancels": True,
        "proof": "dirty-trick",
    },
    "salute": {
        "name": "Salute",
        "flavour": "Manners cost nothing, and are sometimes refunded.",
        "opens": True,
        "effects": [{"do": "pardon"}, {"do": "go-again"}],
    },
    "ask-the-coach": {
        "name": "Ask the Coach",
        "flavour": "“Have you tried hitting them?”",
        "opens": True,
        "effects": [{"do": "fetch", "kind": "attack"}, {"do": "go-again"}],
    },
    "water-break": {
        "name": "Water Break",
        "flavour": "First, remove the mask.",
        "opens": True,
        "effects": [{"do": "draw", "number": 3}],
    },
    "visit-the-armourer": {
        "name": "Visit the Armourer",
        "flavour": "A sigh, some tape, and a very small screwdriver.",
        "opens": True,
        "effects": [{"do": "mend"}, {"do": "go-again"}],
    },
    "kit-inspection": {
        "name": "Kit Inspection",
        "flavour": "It passed last year. In a different country.",
        "opens": True,
        "effects": [{"do": "confiscate"}, {"do": "go-again"}],
    },
    "tie-a-shoelace": {
        "name": "Tie a Shoelace",
        "flavour": "The fourth time, on shoes with no laces.",
        "opens": True,
        "only": "ahead",
        "effects": [{"do": "stall", "number": 3}, {"do": "go-again"}],
    },
    "appeal": {
        "name": "Appeal",
        "flavour": "Page 94, paragraph 6. You brought your own copy.",
        "opens": True,
        "only": "behind",
        "effects": [{"do": "annul"}],
    },
    "second-intention": {
        "name": "Second Intention",
        "flavour": "What you call it afterwards, if it works.",
        "on": ["parry"],
        "effects": [{"do": "fetch", "kind": "attack"}, {"do": "go-again"}],
    },
    "appel": {
        "name": "Appel",
        "flavour": "Stamp loudly. Apologise to the people downstairs.",
        "on": ["basic-move"],
        "effects": [{"do": "disarm", "kind": "parry"}, {"do": "draw", "number": 1}],
    },
}
