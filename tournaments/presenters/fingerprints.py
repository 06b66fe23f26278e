"""Tell whether a polled page is out of date, without rendering it."""

import hashlib

from django.db.models import Count, Max

from tournaments.models.tournaments import Tournament
from tournaments.services import registration


def fingerprint(tournament: Tournament) -> str:
    """Return a hash that changes whenever the tournament's page would."""
    facts: list[object] = [tournament.version, tournament.status, tournament.starts_at]
    facts += [tournament.name, tournament.description, tournament.full_names]
    if not tournament.has_begun:
        entrants = tournament.entrants.aggregate(Count("pk"), Max("pk"), Count("checked_in_at"))
        facts += [entrants, tournament.cap, registration.check_in_is_open(tournament)]
    return digest(facts)


def digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
