"""The template context for each tab of a tournament's page. A tab loads only what it shows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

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
from tournaments.services.permissions import Visitor, may_see_entrants
from tournaments.systems.record import System

ROWS_PER_PAGE = 50
BOXES_PER_PAGE = 24
POOLS_PER_PAGE = 12
LARGEST_WHOLE_BRACKET = 128
"""In matches. A larger bracket is shown one piece at a time."""

Context = dict[str, Any]
_T = TypeVar("_T")
_Row = TypeVar("_Row", standings.Row, rounds.PlayerSeat)


class Choice(NamedTuple):
    key: str
    name: str
    is_chosen: bool


def tab_context(snapshot: Snapshot, query: QueryDict, me: Entrant | None) -> Context:
    """Return the context of the tab in the query string, or else of the default tab."""
    names = _tab_names(snapshot)
    found = _search(snapshot, query)
    if len(found) == 1:
        tab, context = "player", _player_tab(snapshot, found[0])
    else:
        tab = query.get("tab", "") if query.get("tab") in names else _default_tab(snapshot, names)
        context = _TABS[tab](snapshot, query, me)
    tabs = [Choice(key, name, key == tab) for key, name in names.items()]
    return {"tabs": tabs, "has": names, "tab_template": f"tournaments/tabs/_{tab}.html", **context}


def heading_context(snapshot: Snapshot) -> Context:
    return {
        "tournament": snapshot.tournament,
        "progress": tournament_status(snapshot),
        "champions": champions_of(snapshot.tournament, full_names=snapshot.is_for_organizer),
    }


def standings_context(snapshot: Snapshot) -> Context:
    return {
        "columns": standings.columns_of(snapshot.record),
        "has_points": snapshot.record.system in (System.SWISS, System.ROUND_ROBIN),
    }


def entrants_context(snapshot: Snapshot, user: Visitor) -> Context:
    """Return the entrants and the waiting list, for a tournament that has not begun."""
    everyone = snapshot.entrants.values()
    entered = [one for one in everyone if one.status == Entrant.Status.ENTERED]
    waiting = [one for one in everyone if one.status == Entrant.Status.WAITING]
    if not may_see_entrants(user, snapshot.tournament):
        return {"turnout": len(entered)}
    return {"turnout": len(entered), "entered": entered, "waiting": waiting}


def _page_of(rows: Sequence[_T], size: int, query: QueryDict, *, mine: int = 0) -> Page[_T]:
    """Return the page in the query string, or else the one that holds row number `mine`."""
    return Paginator(rows, size).get_page(query.get("page") or mine // size + 1)


def _tab_names(snapshot: Snapshot) -> dict[str, str]:
    names = {"bracket": "Bracket"} if snapshot.stage.system.is_bracket else {}
    if pools.groups_of(snapshot.record):
        names["pools"] = "Pools" if snapshot.record.system is System.POOL else "Grid"
    return names | {"tables": "Tables", "standings": "Standings", "players": "Players"}


def _default_tab(snapshot: Snapshot, names: dict[str, str]) -> str:
    is_over = snapshot.tournament.status == Tournament.Status.FINISHED
    return "standings" if is_over and "bracket" not in names else next(iter(names))


def _search(snapshot: Snapshot, query: QueryDict) -> list[EntrantInfo]:
    if words := fold_text(query.get("q", "")):
        return [one for one in snapshot.players if words in fold_text(f"{one} {one.club}")]
    return [one for one in snapshot.players if str(one.pk) == query.get("player")]


def _bracket_tab(snapshot: Snapshot, query: QueryDict, me: Entrant | None) -> Context:
    outlines = brackets.outlines_of(snapshot.state)
    if sum(len(tree.boxes) for tree in outlines) <= LARGEST_WHOLE_BRACKET:
        return {"trees": brackets.with_tables(snapshot, outlines)}
    pieces, playing = _pieces_of(snapshot.state), set(map(frozenset, snapshot.stage.playing))

    def interest(key: str) -> tuple[bool, bool]:
        live = [box for box in pieces[key].boxes if box.is_pending and box.players in playing]
        return any(me and me.pk in box.players for box in live), bool(live)

    is_running = snapshot.tournament.status == Tournament.Status.RUNNING
    finals = (key for key, tree in pieces.items() if tree.has_final)
    default = max(pieces, key=interest) if is_running else next(finals)
    key = query.get("part", "") if query.get("part") in pieces else default
    choices = [Choice(one, tree.title, one == key) for one, tree in pieces.items()]
    return {"trees": brackets.with_tables(snapshot, [pieces[key]]), "choices": choices}


@cached_per_state
def _pieces_of(state: SharedState) -> dict[str, brackets.Tree]:
    pieces = brackets.split_to_fit(brackets.outlines_of(state), boxes=16, rounds=6)
    return {slugify(tree.title): tree for tree in pieces}


def _pools_tab(snapshot: Snapshot, query: QueryDict, me: Entrant | None) -> Context:
    groups = pools.groups_of(snapshot.record)
    mine = next((number - 1 for number, group in groups if me and me.pk in group), 0)
    page = _page_of(groups, POOLS_PER_PAGE, query, mine=mine)
    return {"page": page, "grids": pools.grids_of(snapshot, list(page))}


def _tables_tab(snapshot: Snapshot, query: QueryDict, me: Entrant | None) -> Context:
    groups, group = rounds.choose_group(snapshot, query.get("part", ""))
    if group is None:
        return {}
    page = _page_of(group.table_ids, BOXES_PER_PAGE, query)
    return {
        "choices": [Choice(one.key, one.name, one is group) for one in groups],
        "group": group,
        "page": page,
        "boxes": rounds.boxes_of(snapshot, list(page)),
    }


def _standings_tab(snapshot: Snapshot, query: QueryDict, me: Entrant | None) -> Context:
    """A player's own row is pinned above any page that does not have it."""
    everyone = standings.rows_of(snapshot.state)
    page = _page_of(_filter_by_search(everyone, snapshot, query), ROWS_PER_PAGE, query)
    mine = [row for row in everyone if me and row.entrant.pk == me.pk and row not in page]
    return standings_context(snapshot) | {"page": page, "rows": [*mine, *page], "is_pinned": mine}


def _players_tab(snapshot: Snapshot, query: QueryDict, me: Entrant | None) -> Context:
    rows = rounds.seats_by_name(snapshot, rounds.choose_group(snapshot)[1])
    return {"page": _page_of(_filter_by_search(rows, snapshot, query), ROWS_PER_PAGE, query)}


def _filter_by_search(rows: list[_Row], snapshot: Snapshot, query: QueryDict) -> list[_Row]:
    if not query.get("q", "").strip():
        return rows
    found = set(_search(snapshot, query))
    return [row for row in rows if row.entrant in found]


def _player_tab(snapshot: Snapshot, player: EntrantInfo) -> Context:
    row = next(row for row in standings.rows_of(snapshot.state) if row.entrant == player)
    latest_first = snapshot.tables(sides__entrant=player.pk).order_by("-pk")
    boxes = [rounds.box_of(snapshot, table) for table in latest_first]
    return standings_context(snapshot) | {"row": row, "boxes": boxes}


_TABS: dict[str, Callable[[Snapshot, QueryDict, Entrant | None], Context]] = {
    "bracket": _bracket_tab,
    "pools": _pools_tab,
    "tables": _tables_tab,
    "standings": _standings_tab,
    "players": _players_tab,
}
