"""How the stronger bots pick and use Characters. They go by the ability, never by the card."""

from collections.abc import Container
from random import Random

from binder.abilities.vocabulary import LIMITS
from games.bots import fmsf_characters
from games.bots.fmsf.hands import without, worth_of_hand
from games.rules.protocol import Json

_WORTH_OF_A_USE = {
    "bonus": 1.0, "rob": 0.9, "deflect": 0.6, "steal": 0.5, "wrestle": 0.45, "truce": 0.45,
    "bend": 0.45, "fetch": 0.4, "banish": 0.4, "salvage": 0.35, "swap": 0.3, "heavy": 0.2,
    "draw": 0.15, "steady": 0.15, "peek": 0.1, "pin": 0.08, "lead": 0.08,
}  # fmt: skip
"""Roughly, in points."""
_CHANCES_IN_A_GAME = {"own-grapple": 1.0, "grapple": 2.0, "press": 2.0, "pressed": 2.0}
_USUAL_CHANCES = 4.0


def character_move(view: Json, rng: Random) -> Json | None:
    """A pick, or an ability that is worth using now."""
    if "cast" not in view:
        return None
    moves = fmsf_characters.worth_making(view)
    if picks := [move for move in moves if move["do"] == "pick"]:
        # Enough chance that the bot does not bring the same Characters to every game.
        return max(picks, key=lambda pick: _worth(view, pick["character"]) * rng.uniform(1, 1.5))
    if uses := [move for move in moves if move["do"] == "use"]:
        return max(uses, key=lambda use: _worth_of_use(view, use))
    return dict(view["moves"][0]) if view["phase"] == "pick" else None


def fires(view: Json, seat: int, effect: str, triggers: Container[str], line: str) -> bool:
    """Whether one of the seat's Characters would do this by itself."""
    is_losing = view["scores"][seat] < max(view["scores"])
    return any(
        ability.get("effect") == effect
        and ability["trigger"] in triggers
        and (ability.get("line") or line) == line
        and (is_losing or not ability.get("losing"))
        for picked in (view["cast"]["picked"] if "cast" in view else ())
        if picked["seat"] == seat and not picked["discarded"] and picked["uses_left"] != 0
        for ability in [_ability(view, picked["character"])]
    )


def _ability(view: Json, character: str) -> Json:
    return view["cast"]["cards"][character].get("ability") or {}


def _worth(view: Json, character: str) -> float:
    """In points, over a whole game."""
    if not (ability := _ability(view, character)):
        return 0
    uses = _CHANCES_IN_A_GAME.get(ability["trigger"], _USUAL_CHANCES)
    uses *= (0.25 if ability.get("line") else 1) * (0.4 if ability.get("losing") else 1)
    if (limit := ability.get("limit")) and limit != "each-point":
        uses = min(uses, LIMITS[limit].uses)
    return uses * _WORTH_OF_A_USE[ability["effect"]]


def _worth_of_use(view: Json, use: Json) -> float:
    """For choosing between ways to use one ability."""
    if "victim" in use:
        return _worth(view, use["victim"])
    return worth_of_hand(without(tuple(view["hand"]), use.get("cards", ())))
