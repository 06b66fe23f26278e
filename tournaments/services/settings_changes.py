"""Apply an edit of a tournament's settings to its entrants, its record and the ratings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils import timezone

from tournaments.models.tournaments import Tournament
from tournaments.services import registration, stored_record
from tournaments.services.ratings import rating_updates
from tournaments.services.start import max_swiss_rounds
from tournaments.services.transaction import edit_tournament
from tournaments.systems import swiss
from tournaments.systems.record import Impossible, Record, System
from tournaments.systems.text import format_count
from tournaments.systems.validation import check


def apply_settings(*, tournament: Tournament, changed: Mapping[str, Any], by: int) -> None:
    """Act on the `changed` values of a locked tournament that has just been saved."""
    if tournament.status == Tournament.Status.CALLED_OFF and tournament.starts_at > timezone.now():
        tournament.status, tournament.warnings = Tournament.Status.REGISTERING, []
        tournament.save(update_fields=["status", "warnings"])
    registration.entrants_changed(tournament)
    if "rated" in changed:
        rating_updates.mark_stale(game=tournament.game)
    if tournament.status == Tournament.Status.RUNNING:
        with edit_tournament(tournament.pk, by=by) as editor:
            editor.record = with_settings(editor.record, changed)
        tournament.refresh_from_db()


def editable_record_settings(tournament: Tournament) -> dict[str, Any]:
    """Return the record's settings that may change during the first stage, with their values."""
    if tournament.status != Tournament.Status.RUNNING:
        return {}
    record = stored_record.record_of(tournament, [])
    if record.system.is_bracket or (record.cut and record.cut.bracket.entrants):
        return {}
    settings: dict[str, Any] = {"tiebreaks": list(record.tiebreaks or ())}
    if record.system is System.SWISS:
        settings["planned_rounds"] = record.planned_rounds
    if record.cut:
        settings["cut_size"] = record.cut.size
    return settings


def with_settings(record: Record[int], changed: Mapping[str, Any]) -> Record[int]:
    """Return the record with these settings changed, or raise Impossible."""
    if changed.keys().isdisjoint(["tiebreaks", "planned_rounds", "cut_size"]):
        return record
    if record.cut and record.cut.bracket.entrants:
        raise Impossible("The cut has been made, so the first stage stays as it was.")
    entrants = len(record.entrants)
    if "tiebreaks" in changed:
        record = replace(record, tiebreaks=tuple(changed["tiebreaks"]) or None)
    if rounds := changed.get("planned_rounds"):
        _check_rounds(record, rounds)
        record = replace(record, planned_rounds=rounds)
    if record.cut and "cut_size" in changed:
        if ((size := changed["cut_size"]) or 0) > entrants:
            raise Impossible(f"A cut to {size} needs that many entrants, and there are {entrants}.")
        record = replace(record, cut=replace(record.cut, size=size))
    return check(record)


def _check_rounds(record: Record[int], rounds: int) -> None:
    number, _ = swiss.current_round(record)
    if rounds < (begun := number if record.playing else len(record.rounds)):
        raise Impossible(f"Round {begun} has begun, so there cannot be fewer.")
    entrants = len(record.entrants)
    if record.table_size == 2 and rounds > (max_rounds := max_swiss_rounds(entrants)):
        raise Impossible(
            f"{entrants} entrants can play {format_count(max_rounds, 'round')} with no rematch."
        )
