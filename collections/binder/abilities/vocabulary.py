"""The triggers, effects and limits of abilities. Stored cards and matches rely on these keys."""

from typing import NamedTuple

LINES = {"high": "High", "side": "Side", "low": "Low", "diagonal": "Diagonal"}
PRIZES = {"wild": "Wild", "grapple": "Grapple", "press": "Press"}
"""The special cards that the "fetch" effect can take from the deck."""
NUMBERS = (1, 2, 3)


class Trigger(NamedTuple):
    text: str
    text_on_line: str = ""
    """Empty if the trigger cannot be narrowed to one line."""
    is_choice: bool = False
    """The player decides whether to use it. Other abilities fire by themselves."""


TRIGGERS = {
    "lead": Trigger("Before you lead", is_choice=True),
    "struck": Trigger("Facing a strike", "Facing a {line} strike", is_choice=True),
    "strike": Trigger("When you strike", "When you strike {line}"),
    "block": Trigger("When you strike back", "When you strike back {line}"),
    "press": Trigger("When you Press", "When you Press {line}"),
    "pressed": Trigger("Facing a Press", "Facing a {line} Press"),
    "score": Trigger("When you score", "When you score with a {line} strike"),
    "yield": Trigger("When you yield", "When you yield to a {line} strike"),
    "point": Trigger("After any point"),
    "grapple": Trigger("After any Grapple"),
    "own-grapple": Trigger("After you Grapple"),
}


class Effect(NamedTuple):
    label: str
    text: str
    triggers: tuple[str, ...]
    """The triggers that it can be combined with."""
    takes: str = ""
    """The parameter that it needs, if any: "number" or "prize"."""


_OWN_TURN = ("lead", "struck")

EFFECTS = {
    "bonus": Effect(
        "Score an extra point", "score an extra point", ("score", "grapple", "own-grapple")
    ),
    "rob": Effect("A rival loses a point", "your rival loses a point", ("score", "own-grapple")),
    "lead": Effect("Take the lead", "you lead", ("grapple", "point", "yield")),
    "heavy": Effect("It takes two blocks", "it takes two blocks", ("strike", "block")),
    "steady": Effect("One block stops it", "one block stops it", ("pressed",)),
    "pin": Effect("It cannot be Grappled", "it cannot be Grappled", ("strike", "block", "press")),
    "draw": Effect("Draw cards", "draw {cards}", ("struck", "block", "pressed"), takes="number"),
    "peek": Effect(
        "See a rival's hand",
        "see {rival}'s hand for a fight",
        (*_OWN_TURN, "strike", "block", "press", "pressed", "score", "yield", "own-grapple"),
    ),
    "swap": Effect(
        "Swap cards for new ones", "swap {cards} with the deck", _OWN_TURN, takes="number"
    ),
    "fetch": Effect(
        "Fetch a special card from the deck",
        "swap a card for a {prize} in the deck",
        _OWN_TURN,
        takes="prize",
    ),
    "steal": Effect(
        "Steal a rival's special card", "swap a card for a rival's special card", _OWN_TURN
    ),
    "banish": Effect("Discard a rival's Character", "discard a rival's Character", _OWN_TURN),
    "salvage": Effect(
        "Take a card from the Fight Stack", "take a card back from the Fight Stack", ("struck",)
    ),
    "deflect": Effect("Turn the strike on a rival", "turn it on a rival", ("struck",)),
    "bend": Effect("Move the strike to another line", "move it to another line", ("struck",)),
    "wrestle": Effect("Grapple with any card", "play any card as a Grapple", ("struck",)),
    "truce": Effect("Call a truce", "call a truce, so nobody scores", ("struck",)),
}
"""Abilities that fire at the same moment do so in this order."""


class Limit(NamedTuple):
    text: str
    uses: int


LIMITS = {
    "each-point": Limit("Once for each point.", 1),
    "once": Limit("Once a game.", 1),
    "twice": Limit("Twice a game.", 2),
    "thrice": Limit("Three times a game.", 3),
    "discard": Limit("Then discard this card.", 1),
}
