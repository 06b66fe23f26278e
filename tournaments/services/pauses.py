"""When a tournament goes on: an organizer's go-ahead, and pauses."""

from typing import NamedTuple

from fmsf_site.core.errors import Refusal
from tournaments.services.transaction import desk_of
from tournaments.systems import swiss
from tournaments.systems.record import Record, System
from tournaments.systems.tournament import cut_reached, is_over


class Step(NamedTuple):
    key: str
    words: str


def step_due(record: Record[int]) -> Step | None:
    """What a go-ahead would do now. It pairs nothing, and so is cheap."""
    if is_over(record):
        return None
    if cut := cut_reached(record):
        return None if cut.bracket.entrants else Step("cut", "Make the cut")
    if record.system is not System.SWISS:
        return None
    number, waiting = swiss.current_round(record)
    if not waiting:
        return None
    if len(waiting) == len(record.active):
        return Step(f"round-{number}", f"Pair round {number}")
    return Step(f"rest-of-round-{number}", f"Pair the rest of round {number}")


def go_ahead(*, tournament_id: int, step: str, by: int | None = None) -> None:
    """`step` is the key that the organizer was shown, so a stale tap opens no later round."""
    with desk_of(tournament_id, by=by) as desk:
        if desk.tournament.paused:
            raise Refusal("paused", "The tournament is paused. Resume it first.")
        due = step_due(desk.record)
        if due is None or due.key != step:
            raise Refusal("done", "That has been done already, so nothing was changed.")
        desk.open_tables()
        desk.log("made the cut" if step == "cut" else f"paired {step.replace('-', ' ')}")


def set_paused(*, tournament_id: int, paused: bool, by: int | None = None) -> None:
    """While it is paused no table opens, and those that are open play on. Safe to repeat."""
    with desk_of(tournament_id, by=by) as desk:
        if paused and not desk.tournament.paused:
            desk.tournament.paused = True
            desk.log("paused it")
        elif desk.tournament.paused and not paused:
            desk.resume()
