"""The transaction around every change to a tournament that has begun.

A service opens `edit_tournament` and changes `editor.record` with the pure functions of `systems`.
The editor does the rest: it collects finished matches, pairs and opens the tables that are due,
updates the Table rows, and stores the final places. What is slow goes through `precompute`.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TypeVar

from django.db import connection, transaction

from binder.models.log import Deed
from binder.services import log
from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import Refusal, invalid, not_found
from games.rules.protocol import Malformed
from tournaments.models.prizes import Award
from tournaments.models.tables import Table, with_names
from tournaments.models.tournaments import Tournament
from tournaments.presenters.tables import table_infos
from tournaments.services import attendance, stored_record
from tournaments.services.entrant_names import EntrantNames
from tournaments.services.entrant_numbers import set_numbers
from tournaments.services.online_tables import new_online_results
from tournaments.services.precompute import precompute
from tournaments.services.record_cache import record_cache
from tournaments.services.table_sync import TableSync
from tournaments.signals import places_changed
from tournaments.systems import changes, results, swiss
from tournaments.systems.pairings import Draw, Pairing
from tournaments.systems.record import Record, System
from tournaments.systems.results import Ending
from tournaments.systems.tournament import cut_reached, final_places, is_over, pair

_T = TypeVar("_T")


class TournamentEditor:
    """A locked tournament and its record, while they are being changed."""

    def __init__(self, tournament: Tournament, *, by: int | None = None) -> None:
        self.tournament = tournament
        self.by = by
        self.record = replace(stored_record.load(tournament), names=EntrantNames(tournament))
        self._stored = self.record
        self._initial_record = self.record
        self._pairings: list[Pairing[int]] = []
        self._has_changed = False

    def work_out(self, compute: Callable[..., _T], record: Record[int], *args: object) -> _T:
        """Return `compute(record, *args)`, which has to be pure and to use no names.

        Between rounds it is precomputed. While results come in, the record would keep changing.
        """
        call = partial(compute, replace(record, names={}), *args)
        if _is_in_play(record) and not _awaits_pairing(record):
            return call()
        return precompute((compute, record_cache(self.tournament.pk).encode(record), args), call)

    def draw(self, record: Record[int]) -> Draw[int]:
        """Pair the next tables, with placeholders for names in their reasons, but not warnings."""
        draw = self.work_out(_draw_with_placeholders, record)
        return replace(draw, warnings=tuple(with_names(it, record.names) for it in draw.warnings))

    def started(self, record: Record[int], pairings: Iterable[Pairing[int]]) -> Record[int]:
        """Return the record as it would be with these pairings in play."""
        if not (tables := [pairing.seats for pairing in pairings]):
            return record
        return replace(self.work_out(changes.start, record, tables), names=record.names)

    def final_places(self, record: Record[int]) -> dict[int, int] | None:
        """Return a record's final places, or None if it is not over."""
        return None if _is_in_play(record) else self.work_out(_places_if_over, record)

    def start_tables(self, pairings: Iterable[Pairing[int]]) -> None:
        """Start these pairings, which come from `draw` or from an organizer."""
        pairings = list(pairings)
        self.record = self.started(self.record, pairings)
        self._pairings += pairings

    def open_next_tables(self) -> bool:
        """Pair and start every table that can begin now. Return whether there was any."""
        draw = self.draw(self.record)
        if draw.pairings:
            self.start_tables(draw.pairings)
            self.tournament.warnings = list(draw.warnings)
        return bool(draw.pairings)

    def log(self, what: str, kind: Deed.Kind = Deed.Kind.CHANGED) -> None:
        self._has_changed = True
        log_change(self.tournament, what, by=self.by, kind=kind)

    def record_without(self, entrant: int) -> Record[int]:
        """Return the record as it would be if this entrant were dropped."""
        return changes.drop(self.record, entrant, arrivals=attendance.arrivals(self.tournament))

    def collect_online_results(self) -> None:
        finished = new_online_results(self.tournament)
        held = set(self._pause_if_nobody_came([each.result for each in finished]))
        counted = [each for each in finished if each.result.seats not in held]
        forfeits = [one for it, _ in counted if it.ending is not Ending.PLAYED for one in it.seats]
        arrivals = attendance.arrivals(self.tournament, forfeits) if forfeits else {}
        self.record = changes.report_all(self.record, [it.seen(arrivals) for it, _ in counted])
        # No-shows are dropped, or they would keep somebody waiting in every round.
        self.drop_no_shows([one for each in counted for one in each.no_shows])
        self.sync_tables()

    def drop_no_shows(self, entrants: list[int]) -> None:
        if entrants:
            record, dropped = self.work_out(changes.drop_until_over, self.record, entrants)
            self.record = replace(record, names=self.record.names)
            for entrant in dropped:
                self.log(f"dropped {self.record.name(entrant)}, who did not come")

    def resume(self) -> None:
        """End a pause. The tables of a round that nobody came to are paired again."""
        if self.tournament.unattended:
            self._unpair(attendance.in_empty_rounds(self.tournament, self.record, self._deserted()))
        self._unpause("resumed it")

    def _unpause(self, log_text: str) -> None:
        tournament = self.tournament
        tournament.paused = False
        tournament.warnings = [one for one in tournament.warnings if one != attendance.NOBODY_CAME]
        self.log(log_text)

    def _pause_if_nobody_came(self, finished: list[results.Table[int]]) -> list[tuple[int, ...]]:
        """Pause at an unattended event's empty round or an aborted match, and return the tables.

        Those whose matches have ended are unpaired, to be paired again. The others stay open, since
        the players may only have lost the signal: a win at one of them ends the pause.
        """
        tournament = self.tournament
        unplayed = [result.seats for result in finished if not result.winners]
        closed = table_infos(attendance.closed_tables(tournament)) if unplayed else []
        held = [table.seats for table in closed if table.seats in unplayed]
        if tournament.unattended:
            deserted = [] if tournament.paused else self._deserted()
            held += attendance.in_empty_rounds(tournament, self.record, [*unplayed, *deserted])
        if held and not tournament.paused:
            tournament.paused = True
            tournament.warnings.append(attendance.NOBODY_CAME)
            self.log("paused it, since nobody came")
        self._unpair([seats for seats in unplayed if seats in held])
        return held

    def _deserted(self) -> list[tuple[int, ...]]:
        deserted = attendance.deserted_tables(self.tournament)
        return [table.seats for table in table_infos(deserted)] if deserted.exists() else []

    def _unpair(self, tables: list[tuple[int, ...]]) -> None:
        if tables:
            self.record = changes.unpair(self.record, [seat for seats in tables for seat in seats])
            self.sync_tables()

    def advance(self) -> None:
        """Open the tables that are due, update the rows and the places, and save."""
        is_held = attendance.NOBODY_CAME in self.tournament.warnings
        if is_held and _games_won(self.record) > _games_won(self._initial_record):
            self._unpause("resumed it, since somebody has come")
        # More than once, since a bye can be all that its round was waiting for.
        while advances_automatically(self.tournament, self.record) and self.open_next_tables():
            pass
        places = self.final_places(self.record)
        self.sync_tables()
        self._save(places)

    def sync_tables(self, *, moved: Table | None = None, undoing: bool = False) -> None:
        """Update the Table rows to match the record. `advance` calls this in any case."""
        if self.record != self._stored:
            table_sync = TableSync(self.tournament, self._pairings, undoing=undoing)
            table_sync.sync(self._stored, self.record, moved)
            self._stored, self._has_changed = self.record, True

    def _save(self, places: dict[int, int] | None) -> None:
        """Store the record, and the final places, which are None until the end."""
        tournament, status = self.tournament, Tournament.Status
        placed = tournament.entrants.exclude(place=None).order_by().values_list("pk", "place")
        held = dict(placed) if places is not None or tournament.status == status.FINISHED else {}
        tournament.status = status.RUNNING if places is None else status.FINISHED
        wanted = dict.fromkeys(held) | (places or {})
        moved = {pk: place for pk, place in wanted.items() if held.get(pk) != place}
        set_numbers("place", moved)
        if moved or self._has_changed:
            tournament.version += 1
            stored_record.save(tournament, self.record, "status", "paused", "warnings", "version")
        if moved:
            places_changed.send(sender=Tournament, tournament=tournament)


def _is_in_play(record: Record[int]) -> bool:
    return bool(record.playing or (record.cut and record.cut.bracket.playing))


def _awaits_pairing(record: Record[int]) -> bool:
    """Whether some players in a Swiss round that is being played have no table."""
    return record.system is System.SWISS and bool(record.playing and swiss.current_round(record)[1])


def _places_if_over(record: Record[int]) -> dict[int, int] | None:
    return final_places(record) if is_over(record) else None


def _draw_with_placeholders(record: Record[int]) -> Draw[int]:
    return pair(replace(record, names={one: f"{{#{one}}}" for one in record.entrants}))


def _games_won(record: Record[int]) -> int:
    games = (
        table.result for table in stored_record.recorded_tables(record).values() if table.result
    )
    return sum(not set(game.winners).isdisjoint(game.present) for game in games)


def advances_automatically(tournament: Tournament, record: Record[int]) -> bool:
    """Whether the next tables open by themselves, and do not wait for an organizer's tap."""
    if tournament.paused:
        return False
    if tournament.unattended:
        return True
    cut = cut_reached(record)
    return bool(cut.bracket.entrants) if cut else record.system is not System.SWISS


def lock_tournament(tournament_id: int) -> Tournament:
    if connection.features.has_select_for_update:
        # A change may take a prize back, and users have to be locked before tournaments.
        awards = Award.objects.filter(entrant__tournament_id=tournament_id)
        lock_users(*awards.values_list("given_to", flat=True))
    locked = Tournament.objects.select_for_update().defer("record")
    tournament = locked.filter(pk=tournament_id).first()
    if tournament is None:
        raise not_found("There is no such tournament.")
    return tournament


@contextmanager
def edit_tournament(tournament_id: int, *, by: int | None = None) -> Iterator[TournamentEditor]:
    """Lock a tournament that has begun, and yield its editor. An error rolls everything back."""
    with transaction.atomic():
        tournament = lock_tournament(tournament_id)
        if not tournament.has_begun:
            raise Refusal("not-begun", "This tournament has not begun.")
        try:
            editor = TournamentEditor(tournament, by=by)
            editor.collect_online_results()
            yield editor
            editor.advance()
        except Malformed as problem:
            raise invalid(str(problem)) from None


def log_change(
    tournament: Tournament, what: str, *, by: int | None, kind: Deed.Kind = Deed.Kind.CHANGED
) -> None:
    """Log a change by the user with the id `by`, or by the site itself if that is None."""
    what = f"{tournament}: {what}"
    log.record(user_id=by, who="The site", kind=kind, what=what, about=tournament.log_key)
