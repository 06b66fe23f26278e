"""The form field for an ability: drop-downs, of which js/ability-field.js hides the irrelevant."""

from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from binder.abilities.card_text import describe_ability
from binder.abilities.parser import InvalidAbility, parse_ability
from binder.abilities.vocabulary import EFFECTS, LIMITS, LINES, NUMBERS, PRIZES, TRIGGERS

Options = list[tuple[str, str]]

_PARTS: dict[str, tuple[str, Options]] = {
    "trigger": ("When", [("", "No ability"), *((k, t.text) for k, t in TRIGGERS.items())]),
    "effect": ("What happens", [("", "Choose…"), *((k, e.label) for k, e in EFFECTS.items())]),
    "number": ("How many cards", [(str(number), str(number)) for number in NUMBERS]),
    "prize": ("Which card", list(PRIZES.items())),
    "line": ("On which line", [("", "Any line"), *LINES.items()]),
    "losing": ("At what score", [("", "Any score"), ("yes", "Only while losing")]),
    "limit": (
        "How often",
        [("", "Every time"), *((k, limit.text.rstrip(".")) for k, limit in LIMITS.items())],
    ),
}

_COMPATIBILITY = {
    "triggers": {
        name: {"hasLine": bool(trigger.text_on_line), "needsLimit": trigger.is_choice}
        for name, trigger in TRIGGERS.items()
    },
    "effects": {
        name: {"triggers": effect.triggers, "takes": effect.takes}
        for name, effect in EFFECTS.items()
    },
}


class AbilityWidget(forms.MultiWidget):
    class Media:
        css = {"all": ["css/ability-field.css"]}
        js = [forms.Script("js/ability-field.js", type="module")]

    def __init__(self) -> None:
        super().__init__(dict.fromkeys(_PARTS, forms.Select))

    def decompress(self, value: Any) -> list[str]:
        ability = value or {}
        shown = {**ability, "losing": "yes" if ability.get("losing") else ""}
        return [str(shown.get(part, "")) for part in _PARTS]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        values = value if isinstance(value, list | tuple) else self.decompress(value)
        parts = [
            {"key": part, "label": label, "options": options, "chosen": chosen}
            for (part, (label, options)), chosen in zip(_PARTS.items(), values, strict=True)
        ]
        context = {"name": name, "parts": parts, "fits": _COMPATIBILITY}
        return render_to_string("admin/binder/character/_ability.html", context)


class AbilityField(forms.MultiValueField):
    """Cleans to an ability's JSON, or to {} for no ability."""

    widget = AbilityWidget

    def __init__(self, *, required: bool = False, **kwargs: Any) -> None:
        parts = [
            forms.ChoiceField(choices=options, required=False) for _, options in _PARTS.values()
        ]
        super().__init__(parts, required=required, require_all_fields=False, **kwargs)

    def compress(self, data_list: Any) -> dict[str, Any]:
        chosen = {part: value for part, value in zip(_PARTS, data_list, strict=False) if value}
        if "trigger" not in chosen and "effect" not in chosen:
            return {}
        # These two drop-downs always have a value, even for an effect that takes none.
        takes = EFFECTS[chosen["effect"]].takes if "effect" in chosen else ""
        for part in {"number", "prize"} - {takes}:
            chosen.pop(part, None)
        if "number" in chosen:
            chosen["number"] = int(chosen["number"])
        if "losing" in chosen:
            chosen["losing"] = True
        try:
            parse_ability(chosen)
        except InvalidAbility as problem:
            raise forms.ValidationError(str(problem), code="invalid") from problem
        return chosen

    def in_words(self, value: Any) -> str:
        return describe_ability(value)

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return bool(self.clean(data) != (initial or {}))
        except forms.ValidationError:
            return True
