"""A tournament's history: its entries in the site's audit log."""

from binder.models.log import Deed
from binder.services import log
from tournaments.models.tournaments import Tournament


def log_change(
    tournament: Tournament, what: str, *, by: int | None, kind: Deed.Kind = Deed.Kind.CHANGED
) -> None:
    """Log a change by the user with the id `by`, or by the site itself if that is None."""
    what = f"{tournament}: {what}"
    log.record(user_id=by, who="The site", kind=kind, what=what, about=tournament.log_key)
