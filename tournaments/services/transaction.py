"""The frame around every change to a tournament that has begun.

A service changes `desk.record` with the pure functions of `systems`. The desk does the rest: it
takes in finished matches, opens the tables that are due, makes the rows agree, and gives places.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from django.db import transaction

from binder.models.log import Deed
from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import Refusal, invalid, not_found
from games.rules.protocol import Malformed
from tournaments.models.entrants import Entrant
from tournaments.models.prizes import Award
from tournaments.models.tables import Table, with_names
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import entrant_infos, entrants_of
from tournaments.presenters.tables import table_infos
from tournaments.services import attendance, records
from tournaments.services.history import log_change
from tournaments.services.online_tables import new_online_results
from tournaments.services.table_sync import TableSync
from tournaments.signals import places_changed
from tournaments.systems import changes, results
from tournaments.systems.pairings import Draw, Pairing
from tournaments.systems.record import Record, System
from tournaments.systems.tournament import cut_reached, final_places, is_over, pair


class TournamentEditor:
    def __init__(self, tournament: Tournament, *, by: int | None = None) -> None:
        self.tournament = tournament
        self.by = by
        everyone = entrant_infos(tournament, full_names=True)
        self.record = self._stored = records.record_of(tournament, everyone)
        self._as_found = self.record
        self._pairings: list[Pairing[int]] = []
        self._has_news = False

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return {entrant.pk: entrant for entrant in entrants_of(self.tournament)}

    def seat(self, pairings: Iterable[Pairing[int]]) -> None:
        """Start tables, from `draw_with_placeholders` or chosen by hand."""
        pairings = list(pairings)
        self.record = changes.start(self.record, [pairing.seats for pairing in pairings])
        self._pairings += pairings

    def open_tables(self) -> bool:
        """Start all that can begin now. Whether there was any."""
        draw = draw_with_placeholders(self.record)
        if draw.pairings:
            self.seat(draw.pairings)
            self.tournament.warnings = list(draw.warnings)
        return bool(draw.pairings)

    def log(self, what: str, kind: Deed.Kind = Deed.Kind.CHANGED) -> None:
        self._has_news = True
        log_change(self.tournament, what, by=self.by, kind=kind)

    def without(self, entrant: int) -> Record[int]:
        """The record as it would be if this entrant were dropped."""
        return changes.drop(self.record, entrant, arrivals=attendance.arrivals(self.tournament))

    def take_online_results(self) -> None:
        finished = list(new_online_results(self.tournament))
        held = self._hold_if_nobody_came([result for result, _ in finished])
        arrivals = attendance.arrivals(self.tournament) if finished else {}
        absentees = []
        for result, absent in finished:
            if result.seats not in held:
                self.record = changes.report(self.record, result.seen(arrivals))
                absentees += absent
        # Left in, they would keep somebody waiting in every round.
        for entrant in absentees:
            if not is_over(self.record):
                self.record = changes.drop(self.record, entrant)
                self.log(f"dropped {self.record.name(entrant)}, who did not come")
        self.write_up()

    def resume(self) -> None:
        """End a pause. The tables of a round that nobody came to are opened afresh."""
        if self.tournament.unattended:
            self._free(attendance.in_empty_rounds(self.tournament, self.record, self._deserted()))
        self._unpause("resumed it")

    def _unpause(self, deed: str) -> None:
        tournament = self.tournament
        tournament.paused = False
        tournament.warnings = [one for one in tournament.warnings if one != attendance.NOBODY_CAME]
        self.log(deed)

    def _hold_if_nobody_came(self, finished: list[results.Table[int]]) -> list[tuple[int, ...]]:
        """Pause at an unattended event's empty round, or a closed match, and return their tables.

        Their matches that have ended are freed, to be paired again. The others stay open, since
        the players may only have lost the signal: a result that is won ends the pause.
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
        self._free([seats for seats in unplayed if seats in held])
        return held

    def _deserted(self) -> list[tuple[int, ...]]:
        return [table.seats for table in table_infos(attendance.deserted_tables(self.tournament))]

    def _free(self, tables: list[tuple[int, ...]]) -> None:
        if tables:
            self.record = changes.unpair(self.record, [seat for seats in tables for seat in seats])
            self.write_up()

    def carry_on(self) -> None:
        is_held = attendance.NOBODY_CAME in self.tournament.warnings
        if is_held and _games_won(self.record) > _games_won(self._as_found):
            self._unpause("resumed it, since somebody has come")
        # More than once, since a bye can be all that its round was waiting for.
        while advances_automatically(self.tournament, self.record) and self.open_tables():
            pass
        self.write_up()
        self._give_places()
        if self._has_news:
            self.tournament.version += 1
            self.tournament.save(
                update_fields=["record", "status", "paused", "warnings", "version"]
            )

    def write_up(self, *, moved: Table | None = None, undoing: bool = False) -> None:
        """Make the tables' rows agree with the record. `carry_on` does, at the latest."""
        if self.record != self._stored:
            mirror = TableSync(self.tournament, self._pairings, undoing=undoing)
            mirror.follow(self._stored, self.record, moved)
            records.store(self.tournament, self.record)
            self._stored, self._has_news = self.record, True

    def _give_places(self) -> None:
        tournament = self.tournament
        has_ended = is_over(self.record)
        places = final_places(self.record) if has_ended else {}
        tournament.status = Tournament.Status.FINISHED if has_ended else Tournament.Status.RUNNING
        held = tournament.entrants.order_by().values_list("pk", "place")
        moved = [Entrant(pk=pk, place=places.get(pk)) for pk, was in held if was != places.get(pk)]
        if moved:
            Entrant.objects.bulk_update(moved, ["place"], batch_size=100)
            self._has_news = True
            places_changed.send(sender=Tournament, tournament=tournament)


def _games_won(record: Record[int]) -> int:
    games = (fact.result for fact in records.recorded_tables(record).values() if fact.result)
    return sum(not set(game.winners).isdisjoint(game.present) for game in games)


def advances_automatically(tournament: Tournament, record: Record[int]) -> bool:
    return not tournament.paused and not needs_go_ahead(tournament, record)


def needs_go_ahead(tournament: Tournament, record: Record[int]) -> bool:
    """Whether the next tables are a step that an attending organizer takes."""
    if tournament.unattended:
        return False
    cut = cut_reached(record)
    return not cut.bracket.entrants if cut else record.system is System.SWISS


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
    """Nobody else can change the tournament until the block ends. An error undoes it all."""
    with transaction.atomic():
        tournament = lock_tournament(tournament_id)
        if not tournament.has_begun:
            raise Refusal("not-begun", "This tournament has not begun.")
        try:
            desk = TournamentEditor(tournament, by=by)
            desk.take_online_results()
            yield desk
            desk.carry_on()
        except Malformed as problem:
            raise invalid(str(problem)) from None


def draw_with_placeholders(record: Record[int]) -> Draw[int]:
    """As `pair`. Only its warnings have names."""
    draw = pair(replace(record, names={one: f"{{#{one}}}" for one in record.entrants}))
    return replace(draw, warnings=tuple(with_names(each, record.names) for each in draw.warnings))
