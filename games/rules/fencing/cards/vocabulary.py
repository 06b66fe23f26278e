"""The keys and wording that cards are made of. Stored cards and records rely on the keys."""

from typing import NamedTuple

TYPES = {
    "basic-move": "Basic Move",
    "action": "Action",
    "dirty-trick": "Dirty Trick",
    "relic": "Relic",
    "director": "Director",
    "weapon": "Weapon",
}
EXCHANGE_TYPES = ("basic-move", "action", "dirty-trick")
OPENING_TYPES = ("basic-move", "action")
PLAY_TYPES = (*EXCHANGE_TYPES, "relic")
"""The types that are shuffled into the play deck."""
LASTING_TYPES = ("relic", "director", "weapon")
_OWNED = ("relic", "weapon")

FAMILIES = {
    "lunge": "Lunge",
    "parry": "Parry",
    "riposte": "Riposte",
    "feint": "Feint",
    "fleche": "Flèche",
    "hit-director": "Hit Director",
    "swearing": "Swearing",
}
"""What a card can count as."""

KINDS = {
    "card": "card",
    "attack": "attack",
    "opening-attack": "opening attack",
    "answering-attack": "answering attack",
    **FAMILIES,
    **{name: TYPES[name] for name in EXCHANGE_TYPES},
}
"""The terms by which one card's text refers to other cards."""

NUMBERS = (1, 2, 3)
MAX_TARGETS = MAX_EFFECTS = MAX_RULES = 2
LONG_EXCHANGE = 5


class Condition(NamedTuple):
    words: str
    """A template, in which "{they}" is the opponent of "{you}"."""
    for_directors: str


CONDITIONS = {
    "ahead": Condition("while {you} are ahead", "for a fencer who is ahead"),
    "behind": Condition("while {you} are behind", "for a fencer who is behind"),
    "not-ahead": Condition("while {you} are not ahead", "for a fencer who is not ahead"),
    "clean": Condition("while {you} have no penalty", "for a fencer with no penalty"),
    "carded": Condition("while {you} have a penalty", "for a fencer with a penalty"),
    "they-carded": Condition("while {they} have a penalty", "against a fencer with a penalty"),
    "they-red-carded": Condition(
        "while {they} have two or more penalties", "against a fencer with two or more penalties"
    ),
    "long": Condition("once the pile has five cards", "once the pile has five cards"),
}

OUTCOMES = {"you-score": "you score", "they-score": "they score", "no-score": "nobody scores"}
"""How an exchange can end. An effect may depend on one of these."""


class Term(NamedTuple):
    label: str
    words: str
    types: tuple[str, ...]
    """The types of card that may have it."""
    takes: tuple[str, ...] = ()
    """The parameters that it needs: "number", "kind" or "against"."""


_ANY = (*EXCHANGE_TYPES, *_OWNED)

PENALTIES = {
    "penalise": Term("They are penalised", "they are penalised", EXCHANGE_TYPES),
    "foul": Term("You are penalised", "you are penalised", EXCHANGE_TYPES),
    "black-card": Term("They get a black card", "they get a black card and lose", EXCHANGE_TYPES),
}
"""The effects that come before the touch."""

EFFECTS = {
    **PENALTIES,
    "extra-touch": Term("You score an extra touch", "you get an extra touch", _ANY),
    "annul": Term("They lose a touch", "they lose a touch", _ANY),
    "pardon": Term("One of your penalties is forgiven", "one of your penalties is forgiven", _ANY),
    "break": Term("Their weapon breaks", "their first working weapon breaks", _ANY),
    "break-own": Term("Your weapon breaks", "your first working weapon breaks", _ANY),
    "mend": Term("Mend a weapon", "mend your first broken weapon", _ANY),
    "new-director": Term(
        "Replace all three Director cards",
        "the three Director cards go under the set-aside ones, and the top three are turned up",
        _ANY,
    ),
    "nudge-director": Term(
        "Replace one Director card", "the first Director card is replaced", _ANY
    ),
    "confiscate": Term("Their oldest Relic is discarded", "their oldest Relic is discarded", _ANY),
    "draw": Term("Draw extra cards", "draw {cards} beyond a full hand", _ANY, ("number",)),
    "fetch": Term(
        "Fetch a card from your draw pile",
        "take the next {noun} from your draw pile",
        _ANY,
        ("kind",),
    ),
    "rattle": Term(
        "They discard their oldest cards", "they discard their {oldest}", _ANY, ("number",)
    ),
    "tire": Term("You discard your oldest cards", "discard your {oldest}", _ANY, ("number",)),
    "disarm": Term(
        "They discard a kind of card", "they discard {a_noun}, if they hold one", _ANY, ("kind",)
    ),
    "stall": Term("Run down the clock", "discard {cards} off your draw pile", _ANY, ("number",)),
    "go-again": Term("You take the next turn", "you take the next turn", _ANY),
    "use-up": Term("This Relic is used up", "this is used up", ("relic",)),
}
"""What happens once, when an exchange ends. None may put a card back: see "Why a bout ends" in
docs/fencing-cards.md."""

_KIND = ("kind",)
_NUMBER = ("number",)

RULES = {
    "not-given": Term("An attack is not given", "{subject} is not given", LASTING_TYPES, _KIND),
    "always-given": Term(
        "An attack is always given", "the Director always gives {subject}", _OWNED, _KIND
    ),
    "double": Term(
        "An attack scores two touches", "{subject} scores two touches", LASTING_TYPES, _KIND
    ),
    "unheard": Term("A card draws no penalty", "{subject} draws no penalty", LASTING_TYPES, _KIND),
    "offence": Term(
        "A card is penalised", "{subject} is penalised if it stands", LASTING_TYPES, _KIND
    ),
    "barred": Term("A card cannot be laid", "{you} cannot lay {a_noun}", LASTING_TYPES, _KIND),
    "guarded": Term(
        "One card cannot answer another",
        "no {against} can answer {subject}",
        LASTING_TYPES,
        ("kind", "against"),
    ),
    "last-word": Term(
        "The last attack has right of way",
        "the last standing attack has right of way, not the earliest",
        ("director",),
    ),
    "momentum": Term(
        "Scoring earns the next turn",
        "{subject} earns the next turn if it scores",
        LASTING_TYPES,
        _KIND,
    ),
    "larger-hand": Term("A larger hand", "{your} hand holds {cards} more", LASTING_TYPES, _NUMBER),
    "smaller-hand": Term(
        "A smaller hand", "{your} hand holds {cards} fewer", LASTING_TYPES, _NUMBER
    ),
    "straight-red": Term(
        "No yellow card", "{your} first penalty is already a red card", LASTING_TYPES
    ),
    "third-black": Term(
        "A third penalty is black", "{your} third penalty is a black card, and loses", LASTING_TYPES
    ),
    "passivity": Term(
        "A small discard is penalised",
        "{your} discard turn of fewer than {cards} is penalised",
        LASTING_TYPES,
        _NUMBER,
    ),
    "priority": Term(
        "Wins a level bout",
        "wins a level bout at time. Any Priority already in play is discarded",
        ("relic",),
    ),
    "spare-weapon": Term(
        "Used up to save a weapon", "when your weapon would break, use this up instead", ("relic",)
    ),
    "spare-penalty": Term(
        "Used up to escape a penalty",
        "when you would get a yellow or red card, use this up instead",
        ("relic",),
    ),
    "spare-touch": Term(
        "Used up to escape a touch",
        "when their {noun} would score, use this up instead",
        ("relic",),
        _KIND,
    ),
}
"""What applies for as long as a Director, a Relic or the weapon in hand is in play."""

ABOUT_ATTACKS = ("not-given", "always-given", "double", "momentum", "spare-touch")
NEVER_ATTACKS = ("parry", "hit-director", "swearing")
"""Kinds that the rules about attacks cannot name."""
UNCONDITIONAL = ("priority", "last-word")
ONLY_YOURS = ("priority", "spare-weapon", "spare-penalty", "spare-touch")
"""Rules that cannot be turned on the opponent."""
ONLY_IN_THE_PILE = ("opening-attack", "answering-attack")
"""Kinds that depend on how a card was laid, so that no card in a hand or a deck is one."""
