"""The template context for each tab of a tournament's page. A tab loads only what it shows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

from django.core.paginator import Page, Paginator
from django.http import QueryDict
from django.utils.text import slugify

from fmsf_site.core.text import fold_text
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.presenters import brackets, pools, rounds, standings
from tournaments.presenters.entrants import EntrantInfo
from tournaments.presenters.snapshot import SharedState, Snapshot, cached_per_state
from tournaments.presenters.status import tournament_status
from tournaments.presenters.tournaments import champions_of
from tournaments.systems.record import System

ROWS_PER_PAGE = 50
BOXES_PER_PAGE = 24
POOLS_PER_PAGE = 12
LARGEST_WHOLE_BRACKET = 128
"""In matches. A larger bracket is shown one piece at a time."""
LONGEST_QUERY_VALUE = 100
"""As long as a name can be. The rest is ignored, since rendered pages are kept by their queries."""

Context = dict[str, Any]
_T = TypeVar("_T")
_Row = TypeVar("_Row", standings.Row, rounds.PlayerSeat)


class Choice(NamedTuple):
    key: str
    name: str
    is_chosen: bool


class Part(NamedTuple):
    """The part of a tournament that is in view, named as in the page's query string."""

    tab: str
    part: str
    page: str
    q: str
    player: str


def part_for(snapshot: Snapshot, query: QueryDict, me: Entrant | None) -> Part:
    """Return the part that a query asks for. A player starts at their own pool or bracket piece."""
    asked = Part._make(query.get(name, "")[:LONGEST_QUERY_VALUE] for name in Part._fields)
    if asked.tab not in (names := _tab_names(snapshot.state)):
        asked = asked._replace(tab=_default_tab(snapshot, names))
    if me and asked.tab == "bracket" and asked.part not in _pieces_of(snapshot.state):
        return asked._replace(part=_pieces_in_play(snapshot.state).get(me.pk, ""))
    if me and asked.tab == "pools" and not asked.page:
        groups = pools.groups_of(snapshot.record)
        mine = next((number - 1 for number, group in groups if me.pk in group), 0)
        return asked._replace(page=str(mine // POOLS_PER_PAGE + 1))
    return asked


def tab_context(snapshot: Snapshot, asked: Part) -> Context:
    names = _tab_names(snapshot.state)
    found = _search(snapshot, asked)
    if len(found) == 1:
        tab, context = "player", _player_tab(snapshot, found[0])
    else:
        tab, context = asked.tab, _TABS[asked.tab](snapshot, asked)
    return {
        "tabs": [Choice(key, name, key == tab) for key, name in names.items()],
        "has": names,
        "tab_template": f"tournaments/tabs/_{tab}.html",
        "query": QueryDict(urlencode({key: text for key, text in asked._asdict().items() if text})),
        **context,
    }


def heading_context(snapshot: Snapshot) -> Context:
    return {
        "tournament": snapshot.tournament,
        "may_run": snapshot.is_for_organizer,
        "progress": tournament_status(snapshot),
        "champions": champions_of(snapshot.tournament, full_names=snapshot.is_for_organizer),
    }


def standings_context(snapshot: Snapshot) -> Context:
    return {
        "columns": standings.columns_of(snapshot.record),
        "has_points": snapshot.record.system in (System.SWISS, System.ROUND_ROBIN),
    }


def entrants_context(snapshot: Snapshot, with_names: bool) -> Context:
    """Return the entrants and the waiting list, for a tournament that has not begun."""
    everyone = snapshot.entrants.values()
    entered = [one for one in everyone if one.status == Entrant.Status.ENTERED]
    waiting = [one for one in everyone if one.status == Entrant.Status.WAITING]
    if not with_names:
        return {"turnout": len(entered)}
    return {"turnout": len(entered), "entered": entered, "waiting": waiting}


def _page_of(rows: Sequence[_T], size: int, asked: Part) -> Page[_T]:
    return Paginator(rows, size).get_page(asked.page)


@cached_per_state
def _tab_names(state: SharedState) -> dict[str, str]:
    names = {"bracket": "Bracket"} if state.stage.system.is_bracket else {}
    if pools.groups_of(state.record):
        names["pools"] = "Pools" if state.record.system is System.POOL else "Grid"
    return names | {"tables": "Tables", "standings": "Standings", "players": "Players"}


def _default_tab(snapshot: Snapshot, names: dict[str, str]) -> str:
    is_over = snapshot.tournament.status == Tournament.Status.FINISHED
    return "standings" if is_over and "bracket" not in names else next(iter(names))


def _search(snapshot: Snapshot, asked: Part) -> list[EntrantInfo]:
    if words := fold_text(asked.q):
        return [one for one in snapshot.players if words in fold_text(f"{one} {one.club}")]
    return [one for one in snapshot.players if str(one.pk) == asked.player]


def _bracket_tab(snapshot: Snapshot, asked: Part) -> Context:
    if not (pieces := _pieces_of(snapshot.state)):
        return {"trees": brackets.trees_of(snapshot)}
    finals = (key for key, tree in pieces.items() if tree.has_final)
    in_play = [*_pieces_in_play(snapshot.state).values(), *pieces]
    default = in_play[0] if snapshot.state.is_running else next(finals)
    key = asked.part if asked.part in pieces else default
    choices = [Choice(one, tree.title, one == key) for one, tree in pieces.items()]
    return {"trees": brackets.with_tables(snapshot, [pieces[key]]), "choices": choices}


@cached_per_state
def _pieces_of(state: SharedState) -> dict[str, brackets.Tree]:
    """Return a large bracket's pieces by their keys, and none for one that is shown whole."""
    outlines = brackets.outlines_of(state)
    if sum(len(tree.boxes) for tree in outlines) <= LARGEST_WHOLE_BRACKET:
        return {}
    pieces = brackets.split_to_fit(outlines, boxes=16, rounds=6)
    return {slugify(tree.title): tree for tree in pieces}


@cached_per_state
def _pieces_in_play(state: SharedState) -> dict[int, str]:
    """Map each player at a table to the first piece that has their match, in order of pieces."""
    playing = set(map(frozenset, state.stage.playing))
    keys: dict[int, str] = {}
    for key, tree in _pieces_of(state).items():
        for box in tree.boxes:
            if box.is_pending and box.players in playing:
                for player in box.players:
                    keys.setdefault(player, key)
    return keys


def _pools_tab(snapshot: Snapshot, asked: Part) -> Context:
    page = _page_of(pools.groups_of(snapshot.record), POOLS_PER_PAGE, asked)
    return {"page": page, "grids": pools.grids_of(snapshot, list(page))}


def _tables_tab(snapshot: Snapshot, asked: Part) -> Context:
    groups, group = rounds.choose_group(snapshot, asked.part)
    if group is None:
        return {}
    page = _page_of(group.table_ids, BOXES_PER_PAGE, asked)
    return {
        "choices": [Choice(one.key, one.name, one is group) for one in groups],
        "group": group,
        "page": page,
        "boxes": rounds.boxes_of(snapshot, list(page)),
    }


def _standings_tab(snapshot: Snapshot, asked: Part) -> Context:
    rows = _filter_by_search(standings.rows_of(snapshot.state), snapshot, asked)
    page = _page_of(rows, ROWS_PER_PAGE, asked)
    return standings_context(snapshot) | {"page": page, "rows": page}


def _players_tab(snapshot: Snapshot, asked: Part) -> Context:
    rows = rounds.seats_by_name(snapshot, rounds.choose_group(snapshot)[1])
    return {"page": _page_of(_filter_by_search(rows, snapshot, asked), ROWS_PER_PAGE, asked)}


def _filter_by_search(rows: list[_Row], snapshot: Snapshot, asked: Part) -> list[_Row]:
    if not asked.q.strip():
        return rows
    found = set(_search(snapshot, asked))
    return [row for row in rows if row.entrant in found]


def _player_tab(snapshot: Snapshot, player: EntrantInfo) -> Context:
    row = next(row for row in standings.rows_of(snapshot.state) if row.entrant == player)
    latest_first = snapshot.tables(sides__entrant=player.pk).order_by("-pk")
    boxes = [rounds.box_of(snapshot, table) for table in latest_first]
    return standings_context(snapshot) | {"row": row, "boxes": boxes}


_TABS: dict[str, Callable[[Snapshot, Part], Context]] = {
    "bracket": _bracket_tab,
    "pools": _pools_tab,
    "tables": _tables_tab,
    "standings": _standings_tab,
    "players": _players_tab,
}
