"""Rebuild an engine's state from the move log, starting from this process's cached copy."""

import sys
from collections import defaultdict
from functools import cache, partial, reduce
from operator import or_
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache
from django.db import transaction
from django.db.models import Q

from games.models import Match, Move
from games.rules.protocol import Json


class Snapshot(NamedTuple):
    """A match's state after `seq` moves."""

    seq: int
    state: Any
    throws: Json | None
    moved: frozenset[int]
    """The seats that have made a move."""


# The log only grows, so an entry can be behind but never wrong.
_cache: LRUCache[str, Snapshot] = LRUCache(maxsize=10_000)
_cache_lock = Lock()


class Backlog(NamedTuple):
    """A match's cached snapshot, if any, and the moves that have been logged since."""

    match: Match
    known: Snapshot | None
    moves: list[tuple[int, Json, list[Any]]]

    def play(self) -> Snapshot:
        """Apply the moves, and return the match's present snapshot."""
        match, engine = self.match, self.match.engine
        if self.known and self.known.seq == match.seq:
            return self.known
        _, state, throws, moved = self.known or Snapshot(
            0, engine.start(intern_strings(match.setup)), None, frozenset()
        )
        for seq, record, rounds in self.moves:
            if seq < match.seq:  # Later ones were stored after the match was read.
                move = engine.read_move(record)
                state, moved = engine.apply(state, move), with_mover(moved, move.seat)
                throws = {"seq": seq, "rounds": rounds} if rounds else throws
        snapshot = Snapshot(match.seq, state, throws, moved)
        # Wait for the commit, so that moves that are rolled back are not cached.
        transaction.on_commit(partial(store, match.pk, snapshot))
        return snapshot


def load_backlogs(matches: list[Match]) -> list[Backlog]:
    """Read each match's backlog, in one query at most."""
    found, ids_by_start = {}, defaultdict(list)
    for match in matches:
        with _cache_lock:
            known = _cache.get(match.pk)
        known = known if known and known.seq <= match.seq else None
        found[match.pk] = Backlog(match, known, [])
        if (start := known.seq if known else 0) < match.seq:
            ids_by_start[start].append(match.pk)
    if missing := [Q(match__in=ids, seq__gte=start) for start, ids in ids_by_start.items()]:
        moves = Move.objects.filter(reduce(or_, missing)).order_by("seq")
        for match_id, seq, record, rounds in moves.values_list("match", "seq", "record", "throws"):
            found[match_id].moves.append((seq, record, rounds))
    return list(found.values())


def store(match_id: str, snapshot: Snapshot) -> None:
    with _cache_lock:
        _cache[match_id] = snapshot


@cache  # There are few such sets, and thousands of matches can share them.
def with_mover(moved: frozenset[int], seat: int | None) -> frozenset[int]:
    return moved if seat is None else moved | {seat}


def intern_strings(value: Any) -> Any:
    """Intern the strings in JSON data, so that thousands of cached matches share card names."""
    if isinstance(value, dict):
        return {sys.intern(key): intern_strings(each) for key, each in value.items()}
    if isinstance(value, list):
        return [intern_strings(each) for each in value]
    return sys.intern(value) if isinstance(value, str) else value
