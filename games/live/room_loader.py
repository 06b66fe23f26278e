"""Loading matches for rooms, in batches. After a restart, thousands are wanted at once."""

import sys

from games.live.batches import Batcher
from games.live.threads import in_thread, threaded
from games.matches import positions, state_cache
from games.matches.positions import Position

BATCH_SIZE = 200


async def load_position(match_id: str) -> Position:
    """Load a match as `positions.load` does, with only what a room needs. Raises Refusal."""
    if position := await _batcher.submit(match_id):
        return position
    return await in_thread(positions.load, match_id)  # Alone, it says what is wrong.


def _load_batch(match_ids: list[str]) -> list[Position | None]:
    found = positions.load_many(match_ids)
    for position in found.values():
        _shrink(position)
    return [found.get(match_id) for match_id in match_ids]


def _shrink(position: Position) -> None:
    """Save memory, since a process holds thousands. Django fetches a dropped field on demand."""
    match = position.match
    match.__dict__ = {
        name: sys.intern(value) if name in ("status", "game", "characters") else value
        for name, value in vars(match).items()
        if name != "setup" or match.guided
    }
    match.first_lead = state_cache.intern_strings(match.first_lead)


_batcher = Batcher(threaded(_load_batch), max_size=BATCH_SIZE)
