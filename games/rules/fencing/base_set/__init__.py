"""The cards that everyone may use. Stored decks rely on their ids."""

from games.rules.fencing.base_set.actions import ACTIONS
from games.rules.fencing.base_set.basic_moves import BASIC_MOVES
from games.rules.fencing.base_set.directors import DIRECTORS
from games.rules.fencing.base_set.dirty_tricks import DIRTY_TRICKS
from games.rules.fencing.base_set.relics import RELICS
from games.rules.fencing.base_set.weapons import WEAPONS
from games.rules.protocol import Json

PUBLISHED_NAMES = (
    "lunge",
    "parry",
    "riposte",
    "hit-director",
    "miss",
    "swearing",
    "director-didnt-hear",
    "bout-committee",
    "priority",
)
"""The cards that the published rules name. All other names are the site's own."""

PUBLISHED_TEXTS = ("priority", "swearing")
"""The published rules give Priority's effect and Swearing's yellow card, and no other text."""

CORE = (*PUBLISHED_NAMES, "blade-snaps", "by-the-book", "deaf-ear", "blind-to-lunges", "foil")
"""The cards that a match record may use without carrying their texts. Never change what they do."""

_BY_TYPE = {
    "basic-move": BASIC_MOVES,
    "action": ACTIONS,
    "dirty-trick": DIRTY_TRICKS,
    "relic": RELICS,
    "director": DIRECTORS,
    "weapon": WEAPONS,
}

BASE_SET: dict[str, Json] = {
    card: {"type": card_type, "art": card, **data}
    for card_type, cards in _BY_TYPE.items()
    for card, data in cards.items()
}
