"""A form field for a card's rules, made of drop-downs.

js/fencing/rules-field.js hides those that do not apply to the card's type.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.rules.fencing.cards import vocabulary as v
from games.rules.fencing.cards.card_text import condition_text, face, with_article
from games.rules.fencing.cards.parser import read_card
from games.rules.protocol import Json, Malformed

YES = "yes"


class Dropdown(NamedTuple):
    label: str
    choices: Mapping[str, str]


def _yes_or_no(label: str, no: str, yes: str) -> Dropdown:
    return Dropdown(label, {"": no, YES: yes})


def _optional(label: str, nothing: str, choices: Mapping[str, str]) -> Dropdown:
    return Dropdown(label, {"": nothing, **choices})


_KINDS = {kind: with_article(kind).replace("a card", "any card") for kind in v.KINDS}
_CONDITIONS = {name: f"Only {condition_text(name)}" for name in v.CONDITIONS}
_NUMBER = Dropdown("How many cards", {str(number): str(number) for number in v.NUMBERS})

_LAYING = {
    "opens": _yes_or_no("Opens an exchange", "No", "Yes"),
    "on": _optional("Laid on", "Nothing", _KINDS),
    "or_on": _optional("Or on", "Nothing else", _KINDS),
    "own": _yes_or_no("Whose card", "Theirs", "Your own"),
    "had_no": _optional("Unless that has had", "No exception", _KINDS),
    "only": _optional("When", "At any time", _CONDITIONS),
    "attack": _yes_or_no("An attack", "No", "Yes"),
    "cancels": _yes_or_no("Cancels the card under it", "No", "Yes"),
    "counts_as": _optional("Counts as", "Nothing else", v.FAMILIES),
    "proof": _optional("Cannot be answered by", "No limit", _KINDS),
}
_NEED_A_TARGET = ("or_on", "own", "had_no", "cancels")
_EFFECT = {
    "do": _optional("What happens", "Nothing", {k: term.label for k, term in v.EFFECTS.items()}),
    "number": _NUMBER,
    "kind": Dropdown("Which card", {k: _KINDS[k] for k in v.KINDS if k not in v.ONLY_IN_THE_PILE}),
    "when": _optional("When", "If this stands", {k: f"If {w}" for k, w in v.OUTCOMES.items()}),
}
_RULE = {
    "rule": _optional("What holds", "Nothing", {k: term.label for k, term in v.RULES.items()}),
    "number": _NUMBER,
    "kind": Dropdown("For which card", _KINDS),
    "against": Dropdown("Cannot be answered by", _KINDS),
    "theirs": _yes_or_no("For whom", "You", "Your opponent"),
    "only": _optional("When", "Always", _CONDITIONS),
}
_RULE_GROUPS = {"rule1": "Rule", "rule2": "Second rule"}
_EFFECT_GROUPS = {"effect1": "Effect", "effect2": "Second effect"}

_GROUPS: dict[str, tuple[str, dict[str, Dropdown]]] = {
    "card": ("", {"type": Dropdown("Type", v.TYPES)}),
    "laying": ("How it is laid", _LAYING),
    **{group: (legend, _RULE) for group, legend in _RULE_GROUPS.items()},
    **{group: (legend, _EFFECT) for group, legend in _EFFECT_GROUPS.items()},
}
_DROPDOWNS = {
    f"{group}_{part}": dropdown
    for group, (_, dropdowns) in _GROUPS.items()
    for part, dropdown in dropdowns.items()
}


def _effect_parts(name: str) -> list[str]:
    return [*v.EFFECTS[name].takes, *["when"] * (name not in v.PENALTIES)]


def _rule_parts(name: str, card_type: str) -> list[str]:
    has_sides = card_type != "director" and name not in v.ONLY_YOURS
    return [
        *v.RULES[name].takes,
        *["theirs"] * has_sides,
        *["only"] * (name not in v.UNCONDITIONAL),
    ]


_PARTS_BY_TYPE: dict[str, Json] = {
    card_type: {
        "laying": [
            part
            for part in _LAYING
            if card_type in (v.OPENING_TYPES if part == "opens" else v.EXCHANGE_TYPES)
        ],
        "do": {k: _effect_parts(k) for k, term in v.EFFECTS.items() if card_type in term.types},
        "rule": {k: _rule_parts(k, card_type) for k, t in v.RULES.items() if card_type in t.types},
        "lasts": card_type in v.LASTING_TYPES,
    }
    for card_type in v.TYPES
}
"""For each card type: the drop-downs that apply to its laying, its effects and its rules."""


def _values_from_data(data: Json) -> list[str]:
    groups = {
        "card": data,
        "laying": data | dict(zip(("on", "or_on"), [*data.get("on", []), "", ""], strict=False)),
        **dict(zip(_RULE_GROUPS, data.get("rules", []), strict=False)),
        **dict(zip(_EFFECT_GROUPS, data.get("effects", []), strict=False)),
    }
    values = (groups.get(g, {}).get(part) for g, (_, parts) in _GROUPS.items() for part in parts)
    return [YES if value is True else str(value or "") for value in values]


def _data_from_values(answers: Mapping[str, str]) -> Json:
    """Build a card's data. Only drop-downs that apply are read: a hidden one may hold a value."""

    def chosen(group: str, parts: list[str]) -> Json:
        given = {part: answer for part in parts if (answer := answers[f"{group}_{part}"])}
        return {p: int(a) if p == "number" else a == YES or a for p, a in given.items()}

    def terms(groups: Mapping[str, str], key: str) -> list[Json]:
        # Keep a term that does not suit the card's type, so that read_card can explain why.
        return [
            chosen(group, [key, *fits[key].get(name, [])])
            for group in groups
            if fits[key] and (name := answers[f"{group}_{key}"])
        ]

    fits = _PARTS_BY_TYPE[answers["card_type"]]
    data = chosen("laying", fits["laying"])
    data["on"] = [data.pop(part) for part in ("on", "or_on") if part in data]
    data |= {"rules": terms(_RULE_GROUPS, "rule"), "effects": terms(_EFFECT_GROUPS, "do")}
    return {"type": answers["card_type"], **{part: value for part, value in data.items() if value}}


class RulesWidget(forms.MultiWidget):
    class Media:
        css = {"all": ["css/rules-field.css"]}
        js = [forms.Script("js/fencing/rules-field.js", type="module")]

    def __init__(self) -> None:
        super().__init__(dict.fromkeys(_DROPDOWNS, forms.Select))

    def decompress(self, value: Any) -> list[str]:
        return _values_from_data(value or {})

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        values = value if isinstance(value, list | tuple) else self.decompress(value)
        answers = dict(zip(_DROPDOWNS, values, strict=True))
        groups = [
            {
                "key": group,
                "legend": legend,
                "parts": [
                    {"key": part, "chosen": answers[f"{group}_{part}"], **dropdown._asdict()}
                    for part, dropdown in dropdowns.items()
                ],
            }
            for group, (legend, dropdowns) in _GROUPS.items()
        ]
        fits = {"types": _PARTS_BY_TYPE, "needTarget": _NEED_A_TARGET}
        context = {"name": name, "groups": groups, "fits": fits}
        return render_to_string("admin/fencing/_rules_field.html", context)


class RulesField(forms.MultiValueField):
    """Cleans to a card's data, without its name, flavour and art."""

    widget = RulesWidget

    def __init__(self, **kwargs: Any) -> None:
        parts = [
            forms.ChoiceField(choices=list(dropdown.choices.items()), required=False)
            for dropdown in _DROPDOWNS.values()
        ]
        super().__init__(parts, require_all_fields=False, **kwargs)

    def compress(self, data_list: Any) -> Json:
        answers = dict(zip(_DROPDOWNS, data_list, strict=False))
        if not answers.get("card_type"):
            raise forms.ValidationError("Choose the card's type.", code="required")
        data = _data_from_values(answers)
        try:
            read_card({"name": "A new card", **data})
        except Malformed as problem:
            raise forms.ValidationError(str(problem), code="invalid") from problem
        return data

    def in_words(self, value: Any) -> str:
        card = face({"name": "A new card", **value})
        return f"{card['type_name']}. {card['text']}"

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return bool(self.clean(data) != initial)
        except forms.ValidationError:
            return True
