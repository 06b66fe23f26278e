"""From data to a card. Every complaint is written for whoever is entering the card."""

from collections.abc import Collection, Mapping
from typing import Any

from games.rules.fencing.cards import vocabulary as v
from games.rules.fencing.cards.card import Card, Effect, Rule
from games.rules.fencing.cards.validation import check_card
from games.rules.protocol import Json, Malformed

_BOOLEANS = (True, False)
_MAX_LENGTHS = {"name": 100, "flavour": 300, "art": 100}
_PLAY_CHOICES: dict[str, Collection[object]] = {
    "opens": _BOOLEANS,
    "own": _BOOLEANS,
    "had_no": v.KINDS,
    "only": v.CONDITIONS,
    "attack": _BOOLEANS,
    "cancels": _BOOLEANS,
    "counts_as": v.FAMILIES,
    "proof": v.KINDS,
}
_EFFECT_CHOICES: dict[str, Collection[object]] = {
    "do": v.EFFECTS,
    "number": v.NUMBERS,
    "kind": v.KINDS,
    "when": v.OUTCOMES,
}
_RULE_CHOICES: dict[str, Collection[object]] = {
    "rule": v.RULES,
    "number": v.NUMBERS,
    "kind": v.KINDS,
    "against": v.KINDS,
    "theirs": _BOOLEANS,
    "only": v.CONDITIONS,
}

PARTS = {
    **dict.fromkeys(v.EXCHANGE_TYPES, ("on", *_PLAY_CHOICES, "effects")),
    "relic": ("effects", "rules"),
    "weapon": ("effects", "rules"),
    "director": ("rules",),
}
"""What each type of card may have, beside its name, flavour and art."""


def read_card(data: object) -> Card:
    """Raises Malformed. A record's "text" is allowed and ignored: the data alone decides."""
    if not isinstance(data, dict):
        raise Malformed("A card has to be a JSON object.")
    _check_choice(data.get("type"), "type", v.TYPES)
    parts = ("type", *_MAX_LENGTHS, *PARTS[data["type"]])
    if not set(data) <= {*parts, "text"}:
        raise Malformed(f"A {v.TYPES[data['type']]} card has only these parts: {', '.join(parts)}.")
    card = Card(
        type=data["type"],
        on=tuple(_read_targets(data)),
        effects=tuple(
            Effect(**e) for e in _read_terms(data, "effects", _EFFECT_CHOICES, v.MAX_EFFECTS)
        ),
        rules=tuple(
            Rule(**rule) for rule in _read_terms(data, "rules", _RULE_CHOICES, v.MAX_RULES)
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
    targets = _read_list(data, "on", v.MAX_TARGETS)
    for kind in targets:
        _check_choice(kind, "on", v.KINDS)
    return targets


def _read_terms(
    data: Json, field: str, parts: Mapping[str, Collection[object]], most: int
) -> list[Json]:
    terms, needed = _read_list(data, field, most), next(iter(parts))
    for term in terms:
        if not isinstance(term, dict) or needed not in term or not set(term) <= set(parts):
            raise Malformed(
                f'Each of a card\'s {field} needs "{needed}", and has only these parts: '
                f"{', '.join(parts)}."
            )
    return [_read_choices(term, parts) for term in terms]


def _read_list(data: Json, field: str, most: int) -> list[Any]:
    value = data.get(field, [])
    if not isinstance(value, list) or len(value) > most:
        raise Malformed(f'A card\'s "{field}" has to be a list of {most} at most.')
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
