"""Calls to a player to check in or come to a table. Every page polls them, so they read little."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import F

from games.matches.queries import deciding_match
from games.models import Match
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import AnyEntrant, with_display_names
from tournaments.presenters.snapshot import SharedState, cached_per_state
from tournaments.services import registration
from tournaments.services.digests import digest
from tournaments.services.reports import reports_at
from tournaments.systems.text import join_with_and


class TableCall(NamedTuple):
    entry: Entrant
    kind: str
    """`check-in`, `online`, `paper`, `confirm` or `bye`."""
    words: str
    action: str
    url: str
    table: Table | None = None
    opponents: str = ""

    @property
    def key(self) -> str:
        """The id by which a browser remembers that the call was dismissed, so keep its length."""
        return digest([self.entry.pk, self.words, self.table and self.table.pk])[:12]


def calls_fingerprint(entries: list[Entrant]) -> str:
    """Return a hash that changes whenever these entries' calls might."""
    states = [(e.pk, e.status, e.checked_in_at, e.tournament.version) for e in entries]
    return digest([states, [registration.check_in_is_open(e.tournament) for e in entries]])


def calls_for(entries: list[Entrant]) -> list[TableCall]:
    return [call for entry in entries if (call := call_for(entry))]


def call_for(entry: Entrant, names: Mapping[int, AnyEntrant] | None = None) -> TableCall | None:
    """Return where an entrant is called to. Pass the entrants' `names` if they are at hand."""
    tournament = entry.tournament
    page = tournament.get_absolute_url()
    if registration.check_in_is_open(tournament) and not entry.checked_in_at:
        return TableCall(entry, "check-in", "Check-in is open.", "Check in", page)
    if tournament.status != Tournament.Status.RUNNING or entry.status != Entrant.Status.ENTERED:
        return None
    tables = tournament.tables.filter(struck=False, sides__entrant=entry)
    table = tables.order_by(F("finished_at").desc(nulls_first=True), "-pk").first()
    if table and not table.ending:
        return _call_to_table(entry, table, names)
    if _has_bye(entry, table):
        return TableCall(entry, "bye", "You have a bye, so you sit this round out.", "See it", page)
    return None


@cached_per_state
def may_be_called(state: SharedState) -> set[int]:
    """Return those who are at a table, or may have a bye. The rest are spared `call_for`."""
    tables = [table.seats for _, table in state.stage.tables()]
    have_played = {seat for seats in tables for seat in seats}
    sat_out = {seats[0] for seats in tables if len(seats) == 1}
    return state.stage.busy | sat_out | (set(state.entrants) - have_played)


def players_at(table: Table) -> dict[int, AnyEntrant]:
    """Return a table's entrants by id, with their public names."""
    sides = table.sides.select_related("entrant__user").defer("entrant__kit")
    return with_display_names([side.entrant for side in sides])


def _call_to_table(
    entry: Entrant, table: Table, names: Mapping[int, AnyEntrant] | None
) -> TableCall:
    players = {pk: names[pk] for pk in table.seats} if names else players_at(table)
    opponents = join_with_and([str(one) for pk, one in players.items() if pk != entry.pk])
    url = f"{entry.tournament.get_absolute_url()}#my-call"
    if table.match_id:
        kind, words, action = "online", f"You play {opponents} online.", "Go to your table"
        url = deciding_match(Match(pk=table.match_id)).get_absolute_url()
    elif not table.disputed and any(entry.pk in report.confirmers for report in reports_at(table)):
        kind, action = "confirm", "Check it"
        words = f"Is the result of your game with {opponents} right?"
    else:
        kind, action = "paper", "Your table"
        words = f"You play {opponents} at table {table.station}."
    return TableCall(entry, kind, words, action, url, table, opponents)


def _has_bye(entry: Entrant, latest: Table | None) -> bool:
    """Whether a player with no open table is sitting this round out.

    A bracket's byes have no Table rows, so anybody who has yet to play in it has one. That does not
    hold during a pause, since the tables of a round that nobody came to are deleted.
    """
    if latest and latest.ending != Table.Ending.BYE and not entry.tournament.cut:
        return False
    facts = Tournament.objects.filter(pk=entry.tournament_id).values_list(
        "record__dropped",
        "record__disqualified",
        "record__cut__dropped",
        "record__cut__disqualified",
        "record__cut__entrants",
    )
    *gone, in_cut = facts.get()
    if any(entry.pk in (entrants or []) for entrants in gone):
        return False
    if entry.tournament.paused and (in_cut or latest is None):
        return False
    if in_cut:
        return entry.pk in in_cut and not (latest and latest.in_cut)
    if latest is None:
        return entry.tournament.system in (Tournament.System.SINGLE, Tournament.System.DOUBLE)
    in_play = entry.tournament.tables.filter(ending="", round=latest.round)
    return latest.ending == Table.Ending.BYE and in_play.exists()
