"""Preview an import. The page carries the signed rows, so nothing is stored before confirming."""

from collections.abc import Container
from typing import NamedTuple

from django.core import signing

from fmsf_site.core.errors import invalid
from fmsf_site.core.spreadsheets.import_choices import Reading
from fmsf_site.core.spreadsheets.tables import RowProblem
from fmsf_site.core.text import fold_text
from tournaments.models.tournaments import Tournament
from tournaments.roster.entrant_import.reader import read_entrants
from tournaments.services import registration, roster
from tournaments.services.roster import WalkUp


class Preview(NamedTuple):
    newcomers: dict[int, WalkUp]
    """By row number."""
    doubles: dict[int, WalkUp]
    """The rows whose names are on the tournament's list already."""
    skipped: list[RowProblem]
    warnings: list[str]
    sealed: str


def preview(tournament: Tournament, data: bytes, reading: Reading) -> Preview:
    listed, skipped, warnings = read_entrants(data, reading)
    names = roster.name_counts(tournament)
    rows = {
        each.row: WalkUp(each.name, each.email or "", each.club, names[fold_text(each.name)])
        for each in listed
    }
    newcomers = {row: walk_up for row, walk_up in rows.items() if not walk_up.namesakes}
    doubles = {row: walk_up for row, walk_up in rows.items() if walk_up.namesakes}
    registration.check_limit(tournament, newcomers=len(newcomers))
    if (room := registration.free_places(tournament)) is not None and len(newcomers) > room:
        over = len(newcomers) - room
        warnings.append(f"The cap is {tournament.cap}, so the last {over} go on the waiting list.")
    sealed = signing.dumps(rows, salt=_salt(tournament), compress=True)
    return Preview(newcomers, doubles, skipped, warnings, sealed)


def confirmed_walk_ups(
    tournament: Tournament, sealed: str, *, doubles: Container[str]
) -> list[WalkUp]:
    """Return a signed preview's newcomers, and the duplicates whose rows were ticked."""
    try:
        cells = signing.loads(sealed, salt=_salt(tournament))
    except signing.BadSignature:
        raise invalid("That preview is not of this tournament. Give the list again.") from None
    rows = {row: WalkUp(*values) for row, values in cells.items()}
    walk_ups = [each for row, each in rows.items() if not each.namesakes or row in doubles]
    if not walk_ups:
        raise invalid("There was nobody new to add.")
    return walk_ups


def _salt(tournament: Tournament) -> str:
    return f"entrants of {tournament.pk}"
