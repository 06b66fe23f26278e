"""The status lines of a tournament's page: one for everybody, and one for the player."""

from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.presenters.snapshot import SharedState, Snapshot, cached_per_state
from tournaments.systems import swiss
from tournaments.systems.brackets import BracketMatch, Vacancy
from tournaments.systems.elimination import Bracket
from tournaments.systems.record import System
from tournaments.systems.tournament import still_in


def tournament_status(snapshot: Snapshot) -> str:
    is_running = snapshot.tournament.status == Tournament.Status.RUNNING
    if is_running and snapshot.tournament.paused:
        return "Paused"
    if is_running and snapshot.stage.system is System.SWISS:
        number = swiss.current_round(snapshot.record)[0]
        words = f"Round {number} of {snapshot.record.planned_rounds}"
        return words if snapshot.record.playing else f"{words} is next"
    return snapshot.tournament.get_status_display()


def player_status(snapshot: Snapshot, me: Entrant) -> str:
    """Tell a player who has no open table where they stand."""
    record, stage = snapshot.record, snapshot.stage
    if me.pk not in record.entrants:
        return "It began without you. Ask the organizer whether you can still join."
    if me.pk in (*record.disqualified, *stage.disqualified):
        return "You were disqualified."
    if me.place:
        return f"You finished in place {me.place} of {len(record.entrants)}. Well fought!"
    if snapshot.tournament.status == Tournament.Status.FINISHED:
        return "It is over. You played no game in it, so you have no place."
    if me.pk in (*record.dropped, *stage.dropped):
        return "You have been dropped, and will not be paired again."
    if me.pk not in stage.entrants:
        return "You did not make the cut. Well fought! You can watch the bracket below."
    if snapshot.tournament.paused and me.pk in _still_in(snapshot.state):
        return "The tournament is paused. We will tell you on any page when you have a table."
    # Somebody who is busy has a result that the snapshot has yet to show.
    if not stage.system.is_bracket or me.pk in stage.busy:
        return "You have no table just now. We will tell you on any page when you do."
    winners = {match.winner for match in _matches(snapshot.state) if me.pk in match.sides}
    if Vacancy.UNDECIDED not in winners:
        return "You are out. Well fought! You can watch the other matches below."
    state = "through" if winners <= {me.pk, Vacancy.UNDECIDED} else "still in"
    return f"You are {state}. We will tell you on any page when your next match is ready."


@cached_per_state
def _still_in(state: SharedState) -> set[int]:
    return still_in(state.record)


@cached_per_state
def _matches(state: SharedState) -> list[BracketMatch[int]]:
    return list(Bracket(state.stage).matches.values())
