"""Update players' stored ratings and ranks after results change.

A change marks the game's leaderboard as stale, and a task then calls `refresh`. That computes with
no lock held, and writes only the lines that differ, in batches. The board stays stale until the
last batch is written, or for longer if it is marked again meanwhile.
"""

import math
import time
import uuid
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.contrib.auth import get_user_model
from django.core.cache import cache
from django.db import transaction
from django.db.models import F

from fmsf_site.core.bulk_insert import insert_rows, to_row
from tournaments.models.leaderboards import Leaderboard, SeasonStanding, Standing
from tournaments.services.ratings.incremental import Checkpoint, group_by_season, resume
from tournaments.services.ratings.rated_results import Player, dated_results, latest_watermark
from tournaments.services.ratings.replay import OutOfTime, replay
from tournaments.systems.rating_formula import PROVISIONAL_BELOW, Skill
from tournaments.systems.standings import shared_places

TURN_SECONDS = 4
"""How long a worker replays results before it goes back to its other tasks."""
REST_FACTOR = 10
LOCK_TIMEOUT_SECONDS = 30
BATCH_SIZE = 200

Lines = dict[tuple[Any, ...], dict[str, Any]]
"""Each line's figures, by the values of its unique key."""

_FIGURES = ["rank", "rating", "played", "won", "opponents"]


class _Superseded(Exception):
    """Another refresh has begun to write."""


def mark_stale(*, game: str, only_adds: bool = False) -> None:
    """Flag a leaderboard for refresh. `only_adds` promises that no earlier result has changed."""
    board = Leaderboard.objects.filter(game=game)
    counts = {"changes": F("changes") + 1, "additions": F("additions") + int(only_adds)}
    if not board.update(is_stale=True, **counts):
        Leaderboard.objects.get_or_create(game=game)
        board.update(is_stale=True, **counts)


def mark_all_stale() -> None:
    for game in Leaderboard.objects.order_by("game").values_list("game", flat=True):
        mark_stale(game=game)


def refresh_throttled(*, game: str) -> None:
    """Refresh for one turn, then allow no other for a while. Celery may have only one worker.

    A long turn earns a rest as long, and a short one a multiple of itself: a large event's results
    keep the board stale, and its players need the processor.
    """
    key, began = f"refreshing:{game}", time.monotonic()
    if cache.add(key, True, LOCK_TIMEOUT_SECONDS):
        try:
            refresh(game=game, seconds=TURN_SECONDS)
        finally:
            took = time.monotonic() - began
            cache.set(key, True, int(max(took, min(took * REST_FACTOR, TURN_SECONDS))))


def refresh(*, game: str, seconds: float = math.inf) -> None:
    """Update a stale leaderboard, stopping early if replaying takes more than `seconds`."""
    board = Leaderboard.objects.filter(game=game, is_stale=True).first()
    if board is None:
        return
    with suppress(OutOfTime, _Superseded):
        checkpoint, touched = _update_checkpoint(board, seconds)
        all_time, by_season = _compute(checkpoint, touched)
        board.writer = uuid.uuid4()
        unchanged = Leaderboard.objects.filter(pk=board.pk, changes=board.changes)
        # Mark it stale again, in case a refresh with newer results has finished meanwhile.
        Leaderboard.objects.filter(pk=board.pk).update(writer=board.writer, is_stale=True)
        _write(board, Standing, ["user_id"], [*_FIGURES, "history"], all_time)
        _write(board, SeasonStanding, ["season", "user_id"], _FIGURES, by_season, touched)
        checkpoint.save(board)
        unchanged.filter(writer=board.writer).update(is_stale=False)


def ranked_lines(skills: Mapping[Player, Skill], listed: set[int]) -> dict[int, dict[str, Any]]:
    """Rank the `listed` users, and return their figures. Other players take up no rank.

    Provisional players rank below all the rest, whatever their ratings.
    """
    ratings = {user_id: skills[user_id].rating for user_id in sorted(listed) if user_id in skills}
    settled = {
        pk: it for pk, it in ratings.items() if len(skills[pk].opponents) >= PROVISIONAL_BELOW
    }
    provisional = {pk: it for pk, it in ratings.items() if pk not in settled}
    below = {pk: len(settled) + rank for pk, rank in shared_places(provisional).items()}
    return {
        user_id: {
            "rank": rank,
            "rating": ratings[user_id],
            "played": skills[user_id].played,
            "won": skills[user_id].won,
            "opponents": len(skills[user_id].opponents),
        }
        for user_id, rank in (shared_places(settled) | below).items()
    }


def _update_checkpoint(board: Leaderboard, seconds: float) -> tuple[Checkpoint, list[str] | None]:
    """Return an up-to-date checkpoint, and the seasons that may have changed, or None for all."""
    game, watermark = board.game, latest_watermark(board.game)
    if resumed := resume(board, watermark):
        return resumed
    results, deadline = dated_results(game, None, watermark.at), time.thread_time() + seconds
    all_time = replay(game, results, with_histories=True, deadline=deadline)
    seasons = {
        slug: all_time
        if len(within) == len(results)
        else replay(f"{game}:{slug}", within, deadline=deadline)
        for slug, within in group_by_season(results).items()
    }
    return Checkpoint(all_time, seasons, watermark, board.rewrites), None


def _compute(checkpoint: Checkpoint, touched: list[str] | None) -> tuple[Lines, Lines]:
    members = get_user_model().objects.filter(is_active=True, is_guest=False)
    listed = set(members.values_list("pk", flat=True))
    all_time: Lines = {
        (user_id,): line | {"history": list(map(list, checkpoint.all_time.histories[user_id]))}
        for user_id, line in ranked_lines(checkpoint.all_time.skills, listed).items()
    }
    by_season: Lines = {
        (slug, user_id): line
        for slug, season_replay in checkpoint.seasons.items()
        if touched is None or slug in touched
        for user_id, line in ranked_lines(season_replay.skills, listed).items()
    }
    return all_time, by_season


def _write(
    board: Leaderboard,
    model: Any,
    keys: list[str],
    figures: list[str],
    wanted: Lines,
    seasons: list[str] | None = None,
) -> None:
    lines = model.objects.filter(leaderboard=board)
    if seasons is not None:
        lines = lines.filter(season__in=seasons)
    rows = lines.order_by().values("pk", *keys, *figures)
    stored = {tuple(row.pop(key) for key in keys): (row.pop("pk"), row) for row in rows}
    gone = [pk for key, (pk, _) in stored.items() if key not in wanted]
    changed = [
        to_row(model(leaderboard=board, **dict(zip(keys, key, strict=True)), **line))
        for key, line in wanted.items()
        if key not in stored or stored[key][1] != line
    ]
    for start in range(0, max(len(gone), len(changed)), BATCH_SIZE):
        batch = slice(start, start + BATCH_SIZE)
        with transaction.atomic():
            mine = Leaderboard.objects.filter(pk=board.pk, writer=board.writer)
            if not mine.select_for_update(no_key=True).first():
                raise _Superseded
            model.objects.filter(pk__in=gone[batch]).delete()
            insert_rows(model, changed[batch], replace_on=["leaderboard_id", *keys])
