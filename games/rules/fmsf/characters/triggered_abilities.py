"""Abilities that fire by themselves, and rule 6: equal claims are thrown for."""

from typing import NamedTuple

from binder.abilities.parser import Ability
from binder.abilities.vocabulary import EFFECTS
from games.rules import rock_paper_scissors
from games.rules.fmsf import basic_game
from games.rules.fmsf.characters import effects
from games.rules.fmsf.characters.cast import TriggerEvent
from games.rules.fmsf.characters.effects import conditions_hold
from games.rules.fmsf.moves import Throws, Use
from games.rules.fmsf.state import State
from games.rules.protocol import Illegal

_TRIGGERS = {
    "strike": {"strike": "striker"},
    "block": {"strike": "striker", "block": "striker"},
    "press": {"press": "striker", "pressed": "target"},
    "point": {"score": "striker", "yield": "target", "point": "anybody"},
    "grapple": {"own-grapple": "target", "grapple": "anybody"},
}
"""What each kind of moment sets off, and for whom."""


class Claim(NamedTuple):
    use: Use
    ability: Ability


def fire_all(state: State) -> None:
    """Fire what the moment sets off, effect by effect, and stop wherever seats have to throw."""
    while claims := next_claims(state):
        if len(claims) > 1:
            state.phase = "throws"
            return
        _grant(state, *claims.values())
    _resume_play(state)


def apply_throws(state: State, move: Throws) -> None:
    if state.phase != "throws":
        raise Illegal("There are no equal claims to settle.")
    claims = next_claims(state)
    _grant(state, claims[rock_paper_scissors.winner_of(claims, move.rounds)])
    fire_all(state)


def next_claims(state: State) -> dict[int, Claim]:
    """By seat, the claims to the first effect that is still to be settled."""
    if state.is_won():
        return {}
    moment = _moment(state)
    claimed: dict[str, dict[int, Claim]] = {}
    for picked, ability in state.cast.ready():
        seat = picked.seat
        use = Use(seat, picked.slug, target=_rival(moment, seat))
        if _is_triggered(ability, seat, moment) and effects.has_effect(state, use, ability):
            # A seat has one claim, even if both its Characters could make it.
            claimed.setdefault(ability.effect, {}).setdefault(seat, Claim(use, ability))
    if list(claimed.get("lead", ())) == [state.leader]:
        del claimed["lead"]  # Nobody disputes a lead that the seat has anyway.
    waiting = (effect for effect in EFFECTS if effect in claimed and effect not in moment.settled)
    return next((claimed[effect] for effect in waiting), {})


def _is_triggered(ability: Ability, seat: int, moment: TriggerEvent) -> bool:
    seats = {"striker": moment.striker, "target": moment.target, "anybody": seat}
    whom = _TRIGGERS[moment.kind].get(ability.trigger, "")
    return seats.get(whom) == seat and conditions_hold(ability, seat, moment.line, moment.scores)


def _rival(moment: TriggerEvent, seat: int) -> int:
    return moment.target if seat == moment.striker else moment.striker


def _grant(state: State, claim: Claim) -> None:
    moment = _moment(state)
    settled = (*moment.settled, claim.ability.effect)
    state.cast = state.cast._replace(moment=moment._replace(settled=settled))
    effects.fire(state, *claim)


def _resume_play(state: State) -> None:
    kind = _moment(state).kind
    state.cast = state.cast._replace(moment=None)
    if state.is_won():
        basic_game.end_game(state, "points")
    elif kind == "point":
        basic_game.after_point(state)
    elif kind == "grapple":
        basic_game.give_lead(state)
    else:
        state.phase = "answer"


def _moment(state: State) -> TriggerEvent:
    assert state.cast.moment
    return state.cast.moment
