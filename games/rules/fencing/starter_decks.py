"""The decks that anyone can pick up. bench/fencing.py measures their balance."""

from typing import NamedTuple

from games.rules.fencing.base_set import BASE_SET, CORE
from games.rules.protocol import Json


class StarterDeck(NamedTuple):
    name: str
    style: str
    counts: dict[str, int]

    def kit(self) -> Json:
        """Return the deck in the form that `Engine.shuffle` takes."""
        cards = {card: BASE_SET[card] for card in self.counts if card not in CORE}
        return {"name": self.name, "counts": dict(self.counts), "cards": cards}


STARTER_DECKS = {
    "classicist": StarterDeck(
        "The Classicist",
        "Let them come, parry, and riposte. Keeps its temper and its blade in line.",
        {
            "lunge": 7,
            "point-in-line": 3,
            "stop-hit": 3,
            "beat-attack": 3,
            "feint": 1,
            "parry": 12,
            "i-saw-that": 1,
            "disengage": 3,
            "circular-parry": 3,
            "bind": 1,
            "riposte": 6,
            "flying-riposte": 2,
            "counter-riposte": 2,
            "video-replay": 3,
            "director-didnt-hear": 2,
            "halt": 1,
            "salute": 1,
            "polite-question": 1,
            "miss": 2,
            "priority": 1,
            "old-maestro": 1,
            "lucky-socks": 1,
            "by-the-book": 1,
            "loves-a-riposte": 1,
            "no-running": 1,
            "eagle-eye": 1,
            "foil": 1,
            "pistol-grip": 1,
            "epee": 1,
        },
    ),
    "whirlwind": StarterDeck(
        "The Whirlwind",
        "Attack, and if that fails, attack. Feints, flèches and remises, with little at home.",
        {
            "lunge": 4,
            "fleche": 3,
            "balestra": 3,
            "feint": 3,
            "flick": 3,
            "toe-touch": 2,
            "beat-attack": 2,
            "disengage": 3,
            "remise": 3,
            "parry": 12,
            "hit-director": 1,
            "deaf-ear": 1,
            "counter-riposte": 3,
            "circular-parry": 3,
            "retreat": 2,
            "riposte": 3,
            "passata-sotto": 2,
            "ask-the-coach": 2,
            "video-replay": 1,
            "miss": 3,
            "club-mascot": 1,
            "emergency-banana": 1,
            "attackers-friend": 1,
            "carried-away": 1,
            "short-memory": 1,
            "sabre": 1,
            "maraging-blade": 1,
            "club-loaner": 1,
        },
    ),
    "scoundrel": StarterDeck(
        "The Scoundrel",
        "Snapped blades, failing cords and red cards. Fences the Director, and sometimes you.",
        {
            "lunge": 8,
            "stop-hit": 3,
            "flick": 3,
            "fleche": 2,
            "feint": 2,
            "toe-touch": 1,
            "parry": 10,
            "passata-sotto": 1,
            "three-strikes": 1,
            "riposte": 4,
            "counter-attack": 1,
            "remise": 2,
            "swearing": 3,
            "mask-toss": 1,
            "hit-director": 2,
            "miss": 2,
            "blade-snaps": 2,
            "body-cord-fails": 2,
            "look-a-squirrel": 2,
            "corps-a-corps": 1,
            "director-didnt-hear": 1,
            "bout-committee": 1,
            "appeal": 1,
            "kit-inspection": 1,
            "i-saw-that": 1,
            "polite-question": 1,
            "noisy-parents": 1,
            "note-from-home": 1,
            "holds-a-grudge": 1,
            "loves-a-show": 1,
            "soft-spot": 1,
            "french-grip": 1,
            "grandads-rapier": 1,
            "foil": 1,
        },
    ),
}
"""The first is the default."""
