"""Parse and check a card's data. Errors are written for the person who is entering the card."""

from collections.abc import Collection, Mapping
from typing import Any

from games.rules.fencing.cards import vocabulary
from games.rules.fencing.cards.card import Card, Effect, Rule
from games.rules.protocol import Json, Malformed

_BOOLEANS = (True, False)
_MAX_LENGTHS = {"name": 100, "flavour": 300, "art": 100}
_PLAY_CHOICES: dict[str, Collection[object]] = {
    "opens": _BOOLEANS,
    "own": _BOOLEANS,
    "had_no": vocabulary.KINDS,
    "only": vocabulary.CONDITIONS,
    "attack": _BOOLEANS,
    "cancels": _BOOLEANS,
    "counts_as": vocabulary.FAMILIES,
    "proof": vocabulary.KINDS,
}
_EFFECT_CHOICES: dict[str, Collection[object]] = {
    "do": vocabulary.EFFECTS,
    "number": vocabulary.NUMBERS,
    "kind": vocabulary.KINDS,
    "when": vocabulary.OUTCOMES,
}
_RULE_CHOICES: dict[str, Collection[object]] = {
    "rule": vocabulary.RULES,
    "number": vocabulary.NUMBERS,
    "kind": vocabulary.KINDS,
    "against": vocabulary.KINDS,
    "theirs": _BOOLEANS,
    "only": vocabulary.CONDITIONS,
}

PARTS = {
    **dict.fromkeys(vocabulary.EXCHANGE_TYPES, ("on", *_PLAY_CHOICES, "effects")),
    "relic": ("effects", "rules"),
    "weapon": ("effects", "rules"),
    "director": ("rules",),
}
"""What each type of card may have, beside its name, flavour and art."""


def read_card(data: object) -> Card:
    """Parse a card, or raise Malformed. A record's "text" is allowed, and ignored."""
    if not isinstance(data, dict):
        raise Malformed("A card has to be a JSON object.")
    _check_choice(data.get("type"), "type", vocabulary.TYPES)
    parts = ("type", *_MAX_LENGTHS, *PARTS[data["type"]])
    if not set(data) <= {*parts, "text"}:
        raise Malformed(
            f"A {vocabulary.TYPES[data['type']]} card has only these parts: {', '.join(parts)}."
        )
    card = Card(
        type=data["type"],
        on=tuple(_read_targets(data)),
        effects=tuple(
            Effect(**e)
            for e in _read_terms(data, "effects", _EFFECT_CHOICES, vocabulary.MAX_EFFECTS)
        ),
        rules=tuple(
            Rule(**rule) for rule in _read_terms(data, "rules", _RULE_CHOICES, vocabulary.MAX_RULES)
        ),
        **_read_texts(data),
        **_read_choices(data, _PLAY_CHOICES),
    )
    check_card(card)
    return card


def _read_texts(data: Json) -> Json:
    printed = {part: data.get(part, "") for part in _MAX_LENGTHS}
    for part, text in printed.items():
        if not isinstance(text, str) or len(text) > _MAX_LENGTHS[part]:
            raise Malformed(
                f"A card's {part} has to be text, {_MAX_LENGTHS[part]} letters at most."
            )
    if not printed["name"].strip():
        raise Malformed("A card needs a name.")
    return printed


def _read_targets(data: Json) -> list[str]:
    targets = _read_list(data, "on", vocabulary.MAX_TARGETS)
    for kind in targets:
        _check_choice(kind, "on", vocabulary.KINDS)
    return targets


def _read_terms(
    data: Json, field: str, parts: Mapping[str, Collection[object]], limit: int
) -> list[Json]:
    terms, needed = _read_list(data, field, limit), next(iter(parts))
    for term in terms:
        if not isinstance(term, dict) or needed not in term or not set(term) <= set(parts):
            raise Malformed(
                f'Each of a card\'s {field} needs "{needed}", and has only these parts: '
                f"{', '.join(parts)}."
            )
    return [_read_choices(term, parts) for term in terms]


def _read_list(data: Json, field: str, limit: int) -> list[Any]:
    value = data.get(field, [])
    if not isinstance(value, list) or len(value) > limit:
        raise Malformed(f'A card\'s "{field}" has to be a list of {limit} at most.')
    return value


def _read_choices(data: Json, parts: Mapping[str, Collection[object]]) -> Json:
    chosen = {part: data[part] for part in parts if part in data}
    for part, value in chosen.items():
        _check_choice(value, part, parts[part])
    return chosen


def _check_choice(value: object, part: str, known: Collection[object]) -> None:
    # By type too: to Python, true is a 1.
    if not any(type(value) is type(choice) and value == choice for choice in known):
        choices = ", ".join(str(choice).lower() for choice in known)
        raise Malformed(f'A card\'s "{part}" has to be one of: {choices}.')


def check_card(card: Card) -> None:
    """Check that a card's parts fit together, so that it can be played and does what it says."""
    if card.type in vocabulary.EXCHANGE_TYPES:
        _check_playable(card)
    elif card.type == "relic" and not (card.effects or card.rules):
        raise Malformed("This Relic does nothing. Give it a rule or an effect.")
    for effect in card.effects:
        _check_effect(card, effect)
    for rule in card.rules:
        _check_rule(card, rule)
    if any(len(set(parts)) < len(parts) for parts in (card.on, card.effects, card.rules)):
        raise Malformed("This card says the same thing twice.")


def _check_playable(card: Card) -> None:
    if card.opens and card.type not in vocabulary.OPENING_TYPES:
        raise Malformed("A Dirty Trick cannot open an exchange.")
    if not card.opens and not card.on:
        raise Malformed("This card could never be played. Let it open, or be laid on something.")
    if not card.on and (card.cancels or card.own or card.had_no):
        raise Malformed("This card only opens, so there is no card under it to cancel or choose.")
    if not card.on and card.only == "long":
        raise Malformed("This card only opens, so it cannot wait for a pile of five cards.")
    if card.attack and card.counts_as in vocabulary.NEVER_ATTACKS:
        raise Malformed(f"An attack cannot count as a {vocabulary.FAMILIES[card.counts_as]}.")
    if not (card.attack or card.cancels or card.effects):
        raise Malformed("This card does nothing. Let it attack, cancel or have an effect.")


def _check_effect(card: Card, effect: Effect) -> None:
    term = vocabulary.EFFECTS[effect.do]
    _check_term(card, term, number=effect.number, kind=effect.kind)
    if effect.do in vocabulary.PENALTIES and effect.when:
        raise Malformed(f"“{term.label}” comes before the touch, so it cannot wait for one.")
    if card.type in vocabulary.LASTING_TYPES and not effect.when:
        raise Malformed(f"This card stays in play, so “{term.label}” has to say when it happens.")
    if effect.kind in vocabulary.ONLY_IN_THE_PILE:
        raise Malformed(
            f"A card is an {vocabulary.KINDS[effect.kind]} only once it is laid. Try “attack”."
        )


def _check_rule(card: Card, rule: Rule) -> None:
    term = vocabulary.RULES[rule.rule]
    _check_term(card, term, number=rule.number, kind=rule.kind, against=rule.against)
    if rule.theirs and card.type == "director":
        raise Malformed("A Director treats both fencers alike.")
    if rule.theirs and rule.rule in vocabulary.ONLY_YOURS:
        raise Malformed(f"“{term.label}” works only for the card's owner.")
    if rule.only and rule.rule in vocabulary.UNCONDITIONAL:
        raise Malformed(f"“{term.label}” always holds, and takes no condition.")
    if rule.only == "long" and "number" in term.takes:
        raise Malformed(f"“{term.label}” counts between exchanges, when there is no pile.")
    if rule.rule in vocabulary.ABOUT_ATTACKS and rule.kind in vocabulary.NEVER_ATTACKS:
        raise Malformed(
            f"“{term.label}” is about attacks, and a {vocabulary.KINDS[rule.kind]} is not one."
        )


def _check_term(card: Card, term: vocabulary.Term, **details: object) -> None:
    if card.type not in term.types:
        fitting = " or ".join(vocabulary.TYPES[name] for name in term.types)
        raise Malformed(f"“{term.label}” goes only on a {fitting} card.")
    for part, value in details.items():
        if bool(value) != (part in term.takes):
            needs = "needs a" if part in term.takes else "takes no"
            detail = {"kind": "kind of card", "against": "second kind of card"}.get(part, part)
            raise Malformed(f"“{term.label}” {needs} {detail}.")
