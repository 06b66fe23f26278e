"""Fencing cards and decks that nobody would design, but that the site accepts."""

from collections import Counter
from contextlib import suppress

from games.rules.fencing import decks
from games.rules.fencing.base_set import BASE_SET, CORE
from games.rules.fencing.cards import vocabulary as v
from games.rules.fencing.cards.parser import read_card
from games.rules.fencing.cards.vocabulary import PLAY_TYPES
from games.rules.protocol import Malformed


def random_card(rng, card_type=None):
    card_type = card_type or rng.choice(list(v.TYPES))
    while True:
        with suppress(Malformed):
            read_card(data := _any_card(rng, card_type))
            return data


def _any_card(rng, card_type):
    def sometimes(choices, chance=0.3):
        return rng.choice(list(choices)) if rng.random() < chance else None

    def terms(key, known, **optional):
        fitting = [name for name, term in known.items() if card_type in term.types]
        details = {"number": v.NUMBERS, "kind": list(v.KINDS), "against": list(v.KINDS)}
        return [
            _filled({part: sometimes(choices, 0.5) for part, choices in optional.items()})
            | {key: name}
            | {part: rng.choice(details[part]) for part in known[name].takes}
            for name in rng.sample(fitting, min(len(fitting), rng.randint(0, 2)))
        ]

    data = {
        "name": f"Oddity {rng.randrange(100)}",
        "type": card_type,
        "effects": terms("do", v.EFFECTS, when=v.OUTCOMES),
        "rules": terms("rule", v.RULES, theirs=[True], only=v.CONDITIONS),
    }
    if card_type in v.EXCHANGE_TYPES:
        data |= {part: sometimes([True], 0.5) for part in ("opens", "attack", "cancels")}
        data |= {part: sometimes(v.KINDS) for part in ("had_no", "proof")}
        data["on"] = rng.sample([*v.KINDS, "card", "attack"], rng.randint(0, 2))
        data["own"] = sometimes([True])
        data["only"] = sometimes(v.CONDITIONS)
        data["counts_as"] = sometimes(v.FAMILIES)
    return _filled(data)


def _filled(data):
    return {part: value for part, value in data.items() if value}


def random_kit(rng, cards=BASE_SET):
    """A legal deck of these cards, beside a dozen Lunges."""
    cards = {"lunge": BASE_SET["lunge"], **cards}
    counts = Counter(lunge=decks.MIN_OPENERS)
    room = {"dirty-trick": decks.MAX_DIRTY_TRICKS, "relic": decks.MAX_RELICS}
    for types, wanted in (
        (PLAY_TYPES, rng.choice(decks.PLAY_CARDS) - decks.MIN_OPENERS),
        (["director"], rng.choice(decks.DIRECTORS)),
        (["weapon"], rng.choice(decks.WEAPONS)),
    ):
        copies = [
            card
            for card, data in cards.items()
            if data["type"] in types
            for _ in range(decks.max_copies(card, data) - counts[card])
        ]
        for card in rng.sample(copies, len(copies)):
            card_type = cards[card]["type"]
            if wanted and room.get(card_type, 1):
                counts[card] += 1
                wanted -= 1
                if card_type in room:
                    room[card_type] -= 1
    assert decks.problems(counts, cards) == []
    carried = {card: cards[card] for card in counts if card not in CORE}
    return {"name": "Odds and ends", "counts": dict(counts), "cards": carried}


def random_set(rng):
    """Six owner-made cards of each type."""
    return {f"odd-{name}-{n}": random_card(rng, name) for name in v.TYPES for n in range(6)}
