"""Change one match from a page, a task or the admin: read it, decide, commit and announce.

A match with sockets is changed by its room in the same way, from a position that it already holds.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import transaction
from django.utils import timezone

from games.live.relay import relay
from games.matches import positions
from games.matches.decisions.change import Change
from games.matches.decisions.commands import Command
from games.matches.decisions.decide import decide
from games.matches.decisions.timers import schedule
from games.matches.services.start import rng
from games.matches.storage.commit import commit

P = ParamSpec("P")
R = TypeVar("R")


class Stale(Exception):
    """The match has changed since it was read."""


def run_command(match_id: str, command: Command) -> Change | None:
    """Carry out a command, and return its change, if it made one. Raises as `decide` does."""
    while True:
        with suppress(Stale):
            if change := decide(positions.load(match_id), command, timezone.now(), rng):
                _commit_and_announce(change)
            return change


def retry_when_stale(service: Callable[P, R]) -> Callable[P, R]:
    """Run a service in a transaction, and from the top again if one of its changes is stale."""

    @wraps(service)
    def retrying(*args: P.args, **kwargs: P.kwargs) -> R:
        while True:
            with suppress(Stale), transaction.atomic():
                return service(*args, **kwargs)

    return retrying


def begin_change(match_id: str) -> Change:
    """Read a match, for a change that `decide` cannot make because it needs other rows.

    Seating a player is one: it depends on their blocks, their decks and their other tables.
    """
    return Change.to(positions.load(match_id), timezone.now(), rng)


def save(change: Change) -> None:
    """Commit what `begin_change` began. Call this under `retry_when_stale`."""
    schedule(change.after)
    _commit_and_announce(change)


@retry_when_stale
def notify_table(match_id: str) -> None:
    """Send new views to a match and its sudden deaths, to show a change of name or of rematch."""
    save(change := begin_change(match_id))
    if change.before.sudden_death_id:
        notify_table(change.before.sudden_death_id)


def _commit_and_announce(change: Change) -> None:
    before, after = change.before, change.after
    if not commit([change])[0]:
        raise Stale
    transaction.on_commit(lambda: relay.announce(after.match.pk), robust=True)
    # Until a rematch begins, the players of the earlier match are shown who has joined it.
    if (earlier := after.match.rematch_of_id) and before.state is None:
        transaction.on_commit(lambda: notify_table(earlier), robust=True)
