"""A tournament's revisions, whose pages are rendered once and shared by everybody who looks.

A shared page is rendered with no request and no user, so nothing of one viewer's can get into it.
Each request compares the revision with the database, so no process has to be told of a change.
"""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Condition, Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, TTLCache, cached, cachedmethod
from django.db.models import Count, Max
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from fmsf_site.core import polling
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.presenters import tabs
from tournaments.presenters.snapshot import CACHED_TOURNAMENTS, Snapshot
from tournaments.services import registration
from tournaments.services.digests import digest

KEPT_SECONDS = 60
"""Then a revision is read again, for what changes no version, such as the name of a prize."""
LAG = 0.25
"""The share of a crowd's wait between polls for which a revision stands in for later ones."""
NAMES_A_SECOND = 250
"""Each whole page checks the names for changes, but a field this large only once a second."""
KEPT_CHARACTERS = 1_000_000
"""Of one revision's pages. Searches can ask for any number of them."""

_SETTINGS = [
    column.attname
    for column in Tournament._meta.concrete_fields
    if column.name not in ("record", "version")
]


class Fingerprint(NamedTuple):
    """Hashes that change whenever a tournament's page would, and need no rendering."""

    settings: str
    """Of its status and settings. Some say who may see what, so a change never waits."""
    whole: str


def _fingerprint_of(tournament: Tournament) -> Fingerprint:
    settings = digest([getattr(tournament, name) for name in _SETTINGS])
    facts: list[object] = [settings, tournament.version]
    if not tournament.has_begun:
        entrants = tournament.entrants.aggregate(Count("pk"), Max("pk"), Count("checked_in_at"))
        facts += [entrants, registration.check_in_is_open(tournament)]
    return Fingerprint(settings, digest(facts))


def look_up(slug: str, *, is_poll: bool) -> tuple[Tournament, Fingerprint]:
    """Read a tournament without its record. A crowd's polls share one reading a second."""
    return (_read_for_crowd if is_poll and polling.backlog() else _read)(slug)


def _read(slug: str) -> tuple[Tournament, Fingerprint]:
    tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
    return tournament, _fingerprint_of(tournament)


_read_for_crowd = cached(TTLCache(CACHED_TOURNAMENTS, ttl=1), condition=Condition())(_read)


class Revision:
    """A tournament as it was at one moment, and the pages that have been rendered from that."""

    def __init__(self, tournament: Tournament, *, is_for_organizer: bool) -> None:
        self.fingerprint = _fingerprint_of(tournament)
        self.names = _names_in(tournament.pk)
        self.snapshot = Snapshot(tournament, is_for_organizer=is_for_organizer)
        self._read_at = self._names_read_at = time.monotonic()
        self._pages: LRUCache[Hashable, str] = LRUCache(KEPT_CHARACTERS, getsizeof=len)
        self._rendering = Condition()

    def stands_for(self, fingerprint: Fingerprint, *, check_names: bool) -> bool:
        """Whether it may be shown to a request that has read this fingerprint."""
        if fingerprint != self.fingerprint and not self._may_lag_behind(fingerprint):
            return False
        is_due = time.monotonic() - self._names_read_at >= len(self.names) // NAMES_A_SECOND
        if check_names and is_due:  # A new username changes no version.
            if self.names != _names_in(self.snapshot.tournament.pk):
                return False
            self._names_read_at = time.monotonic()
        return True

    def _may_lag_behind(self, fingerprint: Fingerprint) -> bool:
        is_recent = time.monotonic() - self._read_at < LAG * polling.backlog()
        return is_recent and fingerprint.settings == self.fingerprint.settings

    @cachedmethod(
        lambda self: self._pages,
        key=lambda self, *key: key,
        lock=lambda self: self._rendering,
        condition=lambda self: self._rendering,
    )
    def render(
        self, template: str, get_context: Callable[..., dict[str, Any]], *facts: Hashable
    ) -> str:
        """Render a template with `get_context(snapshot, *facts)`. Others who ask wait for that."""
        context = tabs.heading_context(self.snapshot) | get_context(self.snapshot, *facts)
        return render_to_string(template, context | {"fingerprint": self.fingerprint.whole})


@dataclass
class _Latest:
    revision: Revision | None = None
    lock: Lock = field(default_factory=Lock)


@cached(TTLCache(CACHED_TOURNAMENTS, KEPT_SECONDS), condition=Condition())
def _latest(tournament_id: int, is_for_organizer: bool) -> _Latest:
    return _Latest()


def revision_of(
    tournament_id: int, fingerprint: Fingerprint, *, is_for_organizer: bool, check_names: bool
) -> Revision:
    """Return the revision for a request that has read this fingerprint. It may be a later one."""
    latest = _latest(tournament_id, is_for_organizer)
    if (seen := latest.revision) and seen.stands_for(fingerprint, check_names=check_names):
        return seen
    with latest.lock:
        kept = latest.revision  # Another request may have read one meanwhile.
        if kept and kept is not seen and kept.fingerprint == fingerprint:
            return kept
        tournament = get_object_or_404(Tournament, pk=tournament_id)
        fresh = Revision(tournament, is_for_organizer=is_for_organizer)
        if not kept or (kept.fingerprint, kept.names) != (fresh.fingerprint, fresh.names):
            kept = latest.revision = fresh
        return kept


def _names_in(tournament_id: int) -> list[tuple[object, ...]]:
    entrants = Entrant.objects.filter(tournament=tournament_id).order_by("pk")
    return list(entrants.values_list("pk", "user", "user__username", "name", "club"))
