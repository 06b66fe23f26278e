"""A pairing's sentence is stored with marks for its names, which can be changed or erased."""

import re
from collections.abc import Mapping
from dataclasses import replace

from tournaments.systems.pairings import Draw
from tournaments.systems.record import Record
from tournaments.systems.tournament import pair

_MARK = re.compile(r"\{#(\d+)\}")


def draw_with_marks(record: Record[int]) -> Draw[int]:
    """As `pair`. Only its warnings have names."""
    draw = pair(replace(record, names={one: f"{{#{one}}}" for one in record.entrants}))
    return replace(draw, warnings=tuple(with_names(each, record.names) for each in draw.warnings))


def with_names(sentence: str, entrants: Mapping[int, object]) -> str:
    return _MARK.sub(lambda mark: str(entrants.get(int(mark[1]), "their opponent")), sentence)
