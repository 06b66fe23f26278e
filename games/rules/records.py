"""Match records: a set-up and its moves, enough to play the match again anywhere."""

from games.rules.json_fields import choice_field
from games.rules.protocol import Json, Malformed, Refused
from games.rules.registry import ENGINES

FORMAT = 1


def write(game: str, setup: Json, moves: list[Json]) -> Json:
    return {"format": FORMAT, "game": game, **ENGINES[game].publish(setup, moves), "moves": moves}


def replay(record: object) -> Json:
    """Play a record through, and return its final position or its first illegal move.

    Raises Malformed if the record holds no match to replay.
    """
    if not isinstance(record, dict):
        raise Malformed("A record has to be a JSON object.")
    if type(record.get("format")) is not int or record["format"] != FORMAT:
        raise Malformed(f'"format" has to be {FORMAT}, the only one that this version reads.')
    engine = ENGINES[choice_field(record, "game", ENGINES, f"one of: {', '.join(ENGINES)}")]
    if not isinstance(record.get("moves"), list):
        raise Malformed('"moves" has to be a list.')

    state = engine.start(record)
    for index, move in enumerate(record["moves"]):
        try:
            state = engine.apply(state, engine.read_move(move))
        except Refused as refusal:
            return {"ok": False, "move": index, "reason": str(refusal)}
    return {"ok": True, **engine.reveal(state)}
