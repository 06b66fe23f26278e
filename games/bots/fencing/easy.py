"""The random and easy fencing bots, which do not look ahead."""

from random import Random

from games.rules.protocol import Json


def choose_random_move(view: Json, rng: Random) -> Json:
    """Pick any legal move. A discard is of a random number of cards."""
    move: Json = rng.choice(view["moves"])
    if move["do"] != "discard":
        return move
    count = rng.randint(0, min(view["most_discards"], len(view["hand"])))
    return {**move, "cards": rng.sample(view["hand"], count)}


def choose_move(view: Json, rng: Random) -> Json:
    """Attack when possible, and answer unless the bot is about to score anyway."""
    *plays, pass_or_discard = view["moves"]
    if view["phase"] == "exchange":
        is_scoring = view["if_passed"]["touches"][pass_or_discard["seat"]]
        answers = [] if is_scoring else [p for p in plays if _has_any(view, p, "cancels", "attack")]
        return dict(rng.choice(answers or [pass_or_discard]))
    if plays:
        return dict(
            rng.choice([play for play in plays if _has_any(view, play, "attack", "rules")] or plays)
        )
    return {**pass_or_discard, "cards": view["hand"][: view["most_discards"]]}


def _has_any(view: Json, play: Json, *parts: str) -> bool:
    data = view["faces"][play["card"]]["data"]
    return any(data.get(part) for part in parts)
