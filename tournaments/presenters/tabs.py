"""The tabs of a tournament's page. Each reads only what it shows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from django.core.paginator import Page, Paginator
from django.http import QueryDict
from django.utils.text import slugify

from fmsf_site.core.text import folded
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.presenters import brackets, pools, rounds, standings
from tournaments.presenters.entrants import AnyEntrant
from tournaments.presenters.snapshot import SharedState, Snapshot, cached_per_state
from tournaments.services.permissions import Visitor, may_see_entrants
from tournaments.systems.record import System

ROWS_PER_PAGE = 50
BOXES_PER_PAGE = 24
POOLS_PER_PAGE = 12
LARGEST_WHOLE_BRACKET = 128
"""In boxes. A larger one is shown a piece at a time."""

Context = dict[str, Any]
_T = TypeVar("_T")
_Row = TypeVar("_Row", standings.Row, rounds.PlayerSeat)


class Choice(NamedTuple):
    key: str
    name: str
    is_chosen: bool


def tab_context(scene: Snapshot, asked: QueryDict, me: Entrant | None) -> Context:
    """Whatever is asked for and does not exist gives way to the usual."""
    names = _names(scene)
    found = _search(scene, asked)
    if len(found) == 1:
        tab, context = "player", _player(scene, found[0])
    else:
        tab = asked.get("tab", "") if asked.get("tab") in names else _usual(scene, names)
        context = _TABS[tab](scene, asked, me)
    tabs = [Choice(key, name, key == tab) for key, name in names.items()]
    return {"tabs": tabs, "has": names, "tab_template": f"tournaments/tabs/_{tab}.html", **context}


def standings_context(scene: Snapshot) -> Context:
    return {
        "columns": standings.columns_of(scene.record),
        "has_points": standings.has_points(scene.record),
    }


def entrants_context(scene: Snapshot, user: Visitor) -> Context:
    """Before the start."""
    everyone = scene.entrants.values()
    entered = [one for one in everyone if one.status == Entrant.Status.ENTERED]
    if not may_see_entrants(user, scene.tournament):
        return {"turnout": len(entered)}
    return {
        "turnout": len(entered),
        "entered": entered,
        "waiting": [one for one in everyone if one.status == Entrant.Status.WAITING],
    }


def _page_of(rows: Sequence[_T], size: int, asked: QueryDict, *, mine: int = 0) -> Page[_T]:
    """Unless another is asked for, the page that holds row number `mine`."""
    return Paginator(rows, size).get_page(asked.get("page") or mine // size + 1)


def _names(scene: Snapshot) -> dict[str, str]:
    names = {"bracket": "Bracket"} if scene.stage.system.is_bracket else {}
    if pools.groups_of(scene.record):
        names["pools"] = "Pools" if scene.record.system is System.POOL else "Grid"
    return names | {"tables": "Tables", "standings": "Standings", "players": "Players"}


def _usual(scene: Snapshot, names: dict[str, str]) -> str:
    is_over = scene.tournament.status == Tournament.Status.FINISHED
    return "standings" if is_over and "bracket" not in names else next(iter(names))


def _search(scene: Snapshot, asked: QueryDict) -> list[AnyEntrant]:
    if words := folded(asked.get("q", "")):
        return [one for one in scene.players if words in folded(f"{one} {one.club}")]
    return [one for one in scene.players if str(one.pk) == asked.get("player")]


def _bracket(scene: Snapshot, asked: QueryDict, me: Entrant | None) -> Context:
    outlines = brackets.outlines_of(scene.state)
    if sum(len(tree.boxes) for tree in outlines) <= LARGEST_WHOLE_BRACKET:
        return {"trees": brackets.with_tables(scene, outlines)}
    pieces, playing = _pieces_of(scene.state), set(map(frozenset, scene.stage.playing))

    def interest(key: str) -> tuple[bool, bool]:
        live = [box for box in pieces[key].boxes if box.is_ahead and box.players in playing]
        return any(me and me.pk in box.players for box in live), bool(live)

    is_running = scene.tournament.status == Tournament.Status.RUNNING
    usual = max(pieces, key=interest) if is_running else _last_of(pieces)
    key = asked.get("part", "") if asked.get("part") in pieces else usual
    choices = [Choice(one, tree.title, one == key) for one, tree in pieces.items()]
    return {"trees": brackets.with_tables(scene, [pieces[key]]), "choices": choices}


@cached_per_state
def _pieces_of(state: SharedState) -> dict[str, brackets.Tree]:
    pieces = brackets.split_to_fit(brackets.outlines_of(state), boxes=16, rounds=6)
    return {slugify(tree.title): tree for tree in pieces}


def _last_of(pieces: dict[str, brackets.Tree]) -> str:
    return next(k for k, tree in pieces.items() if any(r.name == "Final" for r in tree.rounds))


def _pools(scene: Snapshot, asked: QueryDict, me: Entrant | None) -> Context:
    groups = pools.groups_of(scene.record)
    mine = next((number - 1 for number, group in groups if me and me.pk in group), 0)
    page = _page_of(groups, POOLS_PER_PAGE, asked, mine=mine)
    return {"page": page, "grids": pools.grids_of(scene, list(page))}


def _tables(scene: Snapshot, asked: QueryDict, me: Entrant | None) -> Context:
    batches, batch = rounds.choose_group(scene, asked.get("part", ""))
    if batch is None:
        return {}
    page = _page_of(batch.table_ids, BOXES_PER_PAGE, asked)
    return {
        "choices": [Choice(one.key, one.name, one is batch) for one in batches],
        "batch": batch,
        "page": page,
        "boxes": rounds.boxes_of(scene, list(page)),
    }


def _standings(scene: Snapshot, asked: QueryDict, me: Entrant | None) -> Context:
    """A player's own row stands above whichever page does not have it."""
    everyone = standings.rows_of(scene.state)
    page = _page_of(_sought(everyone, scene, asked), ROWS_PER_PAGE, asked)
    mine = [row for row in everyone if me and row.entrant.pk == me.pk and row not in page]
    return standings_context(scene) | {"page": page, "rows": [*mine, *page], "is_pinned": mine}


def _players(scene: Snapshot, asked: QueryDict, me: Entrant | None) -> Context:
    rows = rounds.seats_by_name(scene, rounds.choose_group(scene)[1])
    return {"page": _page_of(_sought(rows, scene, asked), ROWS_PER_PAGE, asked)}


def _sought(rows: list[_Row], scene: Snapshot, asked: QueryDict) -> list[_Row]:
    if not asked.get("q", "").strip():
        return rows
    found = set(_search(scene, asked))
    return [row for row in rows if row.entrant in found]


def _player(scene: Snapshot, player: AnyEntrant) -> Context:
    row = next(row for row in standings.rows_of(scene.state) if row.entrant == player)
    return standings_context(scene) | {"row": row, "boxes": rounds.boxes_of_player(scene, player)}


_TABS: dict[str, Callable[[Snapshot, QueryDict, Entrant | None], Context]] = {
    "bracket": _bracket,
    "pools": _pools,
    "tables": _tables,
    "standings": _standings,
    "players": _players,
}
