"""How bots pick and use Characters. They judge by the ability, so any card can be played."""

from collections.abc import Container
from random import Random

from binder.abilities.vocabulary import LIMITS
from games.bots.fmsf.hand_values import hand_value, without_all
from games.rules.protocol import Json

_EFFECT_VALUES = {
    "bonus": 1.0, "rob": 0.9, "deflect": 0.6, "steal": 0.5, "wrestle": 0.45, "truce": 0.45,
    "bend": 0.45, "fetch": 0.4, "banish": 0.4, "salvage": 0.35, "swap": 0.3, "heavy": 0.2,
    "draw": 0.15, "steady": 0.15, "peek": 0.1, "pin": 0.08, "lead": 0.08,
}  # fmt: skip
"""The rough value of one use, in points."""
_TRIGGERS_PER_GAME = {"own-grapple": 1.0, "grapple": 2.0, "press": 2.0, "pressed": 2.0}
_DEFAULT_TRIGGERS_PER_GAME = 4.0
_AT_ONCE = {"lead": ("banish", "peek", "steal", "fetch", "swap"), "answer": ("banish", "peek")}
"""Effects that are used as soon as they can be, by phase."""

_RESCUES = ("salvage", "bend", "fetch", "swap", "draw", "steal", "deflect", "wrestle", "truce")
"""Effects that are kept for a strike which no card can answer."""


def character_move(view: Json, rng: Random) -> Json | None:
    """Return the best pick, or the best ability to use now, for the medium and hard bots."""
    if "cast" not in view:
        return None
    moves = preferred_moves(view)
    if picks := [move for move in moves if move["do"] == "pick"]:
        # Enough chance that the bot does not bring the same Characters to every game.
        return max(
            picks, key=lambda pick: _character_value(view, pick["character"]) * rng.uniform(1, 1.5)
        )
    if uses := [move for move in moves if move["do"] == "use"]:
        return max(uses, key=lambda use: _use_value(view, use))
    return dict(view["moves"][0]) if view["phase"] == "pick" else None


def would_trigger(view: Json, seat: int, effect: str, triggers: Container[str], line: str) -> bool:
    """Say whether one of the seat's Characters would fire this effect by itself."""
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


def _character_value(view: Json, character: str) -> float:
    """Value a Character in points, over a whole game."""
    if not (ability := _ability(view, character)):
        return 0
    uses = _TRIGGERS_PER_GAME.get(ability["trigger"], _DEFAULT_TRIGGERS_PER_GAME)
    uses *= (0.25 if ability.get("line") else 1) * (0.4 if ability.get("losing") else 1)
    if (limit := ability.get("limit")) and limit != "each-point":
        uses = min(uses, LIMITS[limit].uses)
    return uses * _EFFECT_VALUES[ability["effect"]]


def _use_value(view: Json, use: Json) -> float:
    """Rank the ways to use one ability."""
    if "victim" in use:
        return _character_value(view, use["victim"])
    return hand_value(without_all(tuple(view["hand"]), use.get("cards", ())))


def preferred_moves(view: Json) -> list[Json]:
    """List the moves that Characters make better than ordinary play. Often there are none."""
    moves: list[Json] = view["moves"]
    if view["phase"] == "pick":
        return [move for move in moves if move["do"] == "pick"]
    effects: tuple[str, ...] = _AT_ONCE.get(view["phase"], ())
    if view["live"] and not any(move["do"] in ("block", "grapple") for move in moves):
        effects += _RESCUES
    uses = [move for move in moves if move["do"] == "use"]
    for effect in effects:
        ways = [use for use in uses if _effect_of(view, use) == effect and _helps(view, use)]
        if ways:
            most = max(len(way.get("cards", ())) for way in ways)
            return [way for way in ways if len(way.get("cards", ())) == most]
    return [
        move
        for move in moves
        if move["do"] in ("strike", "block") and _target_cannot_block(view, move)
    ]


def _effect_of(view: Json, use: Json) -> str:
    return str(_ability(view, use["character"])["effect"])


def _helps(view: Json, use: Json) -> bool:
    hand, live = view["hand"], view["live"]
    match _effect_of(view, use):
        case "banish":
            victim = next(p for p in view["cast"]["picked"] if p["character"] == use["victim"])
            return bool(victim["uses_left"] != 0)
        case "salvage":
            return bool(_count_blocks([*hand, use["take"]], live["line"]) >= live["blocks_needed"])
        case "bend":
            return bool(_count_blocks(hand, use["line"]) >= live["blocks_needed"])
    return all(_can_spare(card, live) for card in use.get("cards", ()))


def _can_spare(card: str, live: Json | None) -> bool:
    is_special = "/" not in card
    return not is_special and not (live and _count_blocks([card], live["line"]))


def _target_cannot_block(view: Json, move: Json) -> bool:
    """Say whether the target's hand is shown, and holds no block for this strike."""
    return any(
        shown["seat"] == move["target"] and not _count_blocks(shown["hand"], move["line"])
        for shown in view["cast"]["open_hands"]
    )


def _count_blocks(cards: list[str], line: str) -> int:
    return sum(card == "wild" or card.endswith(f"/{line}") for card in cards)
