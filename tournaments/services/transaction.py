"""The transaction around every change to a tournament that has begun.

A service opens `edit_tournament` and changes `editor.record` with the pure functions of `systems`.
The editor does the rest: it collects finished matches, pairs and opens the tables that are due,
updates the Table rows, and stores the final places.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from django.db import transaction

from binder.models.log import Deed
from binder.services import log
from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import Refusal, invalid, not_found
from games.rules.protocol import Malformed
from tournaments.models.entrants import Entrant
from tournaments.models.prizes import Award
from tournaments.models.tables import Table, with_names
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import entrant_infos, entrants_of
from tournaments.presenters.tables import table_infos
from tournaments.services import attendance, stored_record
from tournaments.services.online_tables import new_online_results
from tournaments.services.table_sync import TableSync
from tournaments.signals import places_changed
from tournaments.systems import changes, results
from tournaments.systems.pairings import Draw, Pairing
from tournaments.systems.record import Record, System
from tournaments.systems.tournament import cut_reached, final_places, is_over, pair


class TournamentEditor:
    """A locked tournament and its record, while they are being changed."""

    def __init__(self, tournament: Tournament, *, by: int | None = None) -> None:
        self.tournament = tournament
        self.by = by
        everyone = entrant_infos(tournament, full_names=True)
        self.record = self._stored = stored_record.record_of(tournament, everyone)
        self._initial_record = self.record
        self._pairings: list[Pairing[int]] = []
        self._has_changed = False

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return {entrant.pk: entrant for entrant in entrants_of(self.tournament)}

    def start_tables(self, pairings: Iterable[Pairing[int]]) -> None:
        """Start these pairings, which come from `draw_with_placeholders` or from an organizer."""
        pairings = list(pairings)
        self.record = changes.start(self.record, [pairing.seats for pairing in pairings])
        self._pairings += pairings

    def open_next_tables(self) -> bool:
        """Pair and start every table that can begin now. Return whether there was any."""
        draw = draw_with_placeholders(self.record)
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
        finished = list(new_online_results(self.tournament))
        held = self._pause_if_nobody_came([result for result, _ in finished])
        arrivals = attendance.arrivals(self.tournament) if finished else {}
        absentees = []
        for result, absent in finished:
            if result.seats not in held:
                self.record = changes.report(self.record, result.seen(arrivals))
                absentees += absent
        # No-shows are dropped, or they would keep somebody waiting in every round.
        self.drop_no_shows(absentees)
        self.sync_tables()

    def drop_no_shows(self, entrants: Iterable[int]) -> None:
        for entrant in entrants:
            if not is_over(self.record):
                self.record = changes.drop(self.record, entrant)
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
        return [table.seats for table in table_infos(attendance.deserted_tables(self.tournament))]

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
        self.sync_tables()
        self._update_places()
        if self._has_changed:
            self.tournament.version += 1
            self.tournament.save(
                update_fields=["record", "status", "paused", "warnings", "version"]
            )

    def sync_tables(self, *, moved: Table | None = None, undoing: bool = False) -> None:
        """Update the Table rows to match the record. `advance` calls this in any case."""
        if self.record != self._stored:
            table_sync = TableSync(self.tournament, self._pairings, undoing=undoing)
            table_sync.sync(self._stored, self.record, moved)
            self.tournament.record = stored_record.serialize(self.record)
            self._stored, self._has_changed = self.record, True

    def _update_places(self) -> None:
        tournament = self.tournament
        has_ended = is_over(self.record)
        places = final_places(self.record) if has_ended else {}
        tournament.status = Tournament.Status.FINISHED if has_ended else Tournament.Status.RUNNING
        held = tournament.entrants.order_by().values_list("pk", "place")
        moved = [Entrant(pk=pk, place=places.get(pk)) for pk, was in held if was != places.get(pk)]
        if moved:
            Entrant.objects.bulk_update(moved, ["place"], batch_size=100)
            self._has_changed = True
            places_changed.send(sender=Tournament, tournament=tournament)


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
    # A change may take a prize back, and users have to be locked before tournaments.
    awards = Award.objects.filter(entrant__tournament_id=tournament_id)
    lock_users(*awards.values_list("given_to", flat=True))
    tournament = Tournament.objects.select_for_update().filter(pk=tournament_id).first()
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


def draw_with_placeholders(record: Record[int]) -> Draw[int]:
    """Pair the next tables, with placeholders for names in their reasons. Warnings have names."""
    draw = pair(replace(record, names={one: f"{{#{one}}}" for one in record.entrants}))
    return replace(draw, warnings=tuple(with_names(each, record.names) for each in draw.warnings))


def log_change(
    tournament: Tournament, what: str, *, by: int | None, kind: Deed.Kind = Deed.Kind.CHANGED
) -> None:
    """Log a change by the user with the id `by`, or by the site itself if that is None."""
    what = f"{tournament}: {what}"
    log.record(user_id=by, who="The site", kind=kind, what=what, about=tournament.log_key)
