"""The columns that a change writes, as rows for either database's SQL."""

from operator import attrgetter

from django.db.models import Model

from games.matches.decisions.change import Change
from games.models import Match

EVERY_MOVE = (
    "revision",
    "version",
    "seq",
    "turn_began_at",
    "under_way",
    "clocks",
    "held",
    "due_at",
)
"""Every change writes these. None has an index, so a move changes no index of the table."""

_RARE = [f.attname for f in Match._meta.concrete_fields if f.attname not in EVERY_MOVE]
_values_of = attrgetter("id", *EVERY_MOVE)


def usual_row(change: Change) -> tuple[object, ...]:
    """Return the match's id, its `EVERY_MOVE` columns, and the moves to append."""
    return (*_values_of(change.after.match), [tuple(move) for move in change.moves])


def rare_columns(change: Change) -> tuple[str, ...]:
    """Return the other columns that the change has set, such as those of a result."""
    return edited(change.before.match, change.after.match, _RARE)


def edited(before: Model, after: Model, names: list[str]) -> tuple[str, ...]:
    """Return the fields that were assigned to in a copy. It loads none that is deferred."""
    old, new = vars(before).get, vars(after).get
    return tuple([name for name in names if new(name) is not old(name)])
