"""Reading matches for rooms. After a restart, thousands are wanted at once."""

import sys

from games.live.batches import Batcher
from games.live.threads import in_thread, threaded
from games.matches import positions, state_cache
from games.matches.positions import Position

MATCHES_AT_A_TIME = 200


async def load_position(match_id: str) -> Position:
    """Like `positions.load`, and with only what a room needs. Raises Refusal."""
    if position := await _batches.ask(match_id):
        return position
    return await in_thread(positions.load, match_id)  # Alone, it says what is wrong.


def _read_together(match_ids: list[str]) -> list[Position | None]:
    found = positions.load_many(match_ids)
    for position in found.values():
        _lighten(position)
    return [found.get(match_id) for match_id in match_ids]


def _lighten(position: Position) -> None:
    """A process holds thousands. Django fetches a field that is left out, if it is asked for."""
    match = position.match
    match.__dict__ = {
        name: sys.intern(value) if name in ("status", "game", "characters") else value
        for name, value in vars(match).items()
        if name != "setup" or match.guided
    }
    match.first_lead = state_cache.intern_strings(match.first_lead)


_batches = Batcher(threaded(_read_together), most=MATCHES_AT_A_TIME)
