"""How a bot picks and uses Characters."""

from games.rules.protocol import Json

_AT_ONCE = {"lead": ("banish", "peek", "steal", "fetch", "swap"), "answer": ("banish", "peek")}
"""Effects that are used as soon as they can be, by phase."""

_RESCUES = ("salvage", "bend", "fetch", "swap", "draw", "steal", "deflect", "wrestle", "truce")
"""Effects that are kept for a strike which no card can answer."""


def worth_making(view: Json) -> list[Json]:
    """The moves that Characters make better than ordinary play. Often there are none."""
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
    return [move for move in moves if move["do"] in ("strike", "block") and _gets_past(view, move)]


def _effect_of(view: Json, use: Json) -> str:
    return str(view["cast"]["cards"][use["character"]]["ability"]["effect"])


def _helps(view: Json, use: Json) -> bool:
    hand, live = view["hand"], view["live"]
    match _effect_of(view, use):
        case "banish":
            victim = next(p for p in view["cast"]["picked"] if p["character"] == use["victim"])
            return bool(victim["uses_left"] != 0)
        case "salvage":
            return bool(_shields([*hand, use["take"]], live["line"]) >= live["blocks_needed"])
        case "bend":
            return bool(_shields(hand, use["line"]) >= live["blocks_needed"])
    return all(_can_spare(card, live) for card in use.get("cards", ()))


def _can_spare(card: str, live: Json | None) -> bool:
    is_special = "/" not in card
    return not is_special and not (live and _shields([card], live["line"]))


def _gets_past(view: Json, move: Json) -> bool:
    """Whether the bot can see that its target holds no block for this strike."""
    return any(
        shown["seat"] == move["target"] and not _shields(shown["hand"], move["line"])
        for shown in view["cast"]["open_hands"]
    )


def _shields(cards: list[str], line: str) -> int:
    return sum(card == "wild" or card.endswith(f"/{line}") for card in cards)
