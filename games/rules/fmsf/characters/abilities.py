"""When abilities fire: by themselves at a trigger, or when a player chooses to use one.

Equal claims to a triggered effect go to rock, paper, scissors (rule 6). A chosen use is a move in
the player's own turn, so the table never waits in a way that betrays a hand.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

from binder.abilities.parser import Ability
from binder.abilities.vocabulary import EFFECTS
from games.rules import rock_paper_scissors
from games.rules.fmsf import basic_game
from games.rules.fmsf.cards import LINES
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
"""For each kind of event, the triggers that it fires and whose they are."""
_TRIGGER_BY_PHASE = {"lead": "lead", "answer": "struck"}
"""The trigger of the abilities that a player can choose to use."""


class Claim(NamedTuple):
    use: Use
    ability: Ability


def fire_all(state: State) -> None:
    """Fire what the event triggers, effect by effect. Stop if seats have to throw for one."""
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
    """Return, by seat, the claims to the first effect that has yet to fire."""
    if state.is_won():
        return {}
    event = _event(state)
    claimed: dict[str, dict[int, Claim]] = {}
    for picked, ability in state.cast.ready():
        seat = picked.seat
        use = Use(seat, picked.slug, target=_rival(event, seat))
        if _is_triggered(ability, seat, event) and effects.has_effect(state, use, ability):
            # A seat has one claim, even if both its Characters could make it.
            claimed.setdefault(ability.effect, {}).setdefault(seat, Claim(use, ability))
    if list(claimed.get("lead", ())) == [state.leader]:
        del claimed["lead"]  # Nobody disputes a lead that the seat has anyway.
    waiting = (effect for effect in EFFECTS if effect in claimed and effect not in event.settled)
    return next((claimed[effect] for effect in waiting), {})


def _is_triggered(ability: Ability, seat: int, event: TriggerEvent) -> bool:
    seats = {"striker": event.striker, "target": event.target, "anybody": seat}
    whom = _TRIGGERS[event.kind].get(ability.trigger, "")
    return seats.get(whom) == seat and conditions_hold(ability, seat, event.line, event.scores)


def _rival(event: TriggerEvent, seat: int) -> int:
    return event.target if seat == event.striker else event.striker


def _grant(state: State, claim: Claim) -> None:
    event = _event(state)
    settled = (*event.settled, claim.ability.effect)
    state.cast = state.cast._replace(event=event._replace(settled=settled))
    effects.fire(state, *claim)


def _resume_play(state: State) -> None:
    kind = _event(state).kind
    state.cast = state.cast._replace(event=None)
    if state.is_won():
        basic_game.end_game(state, "points")
    elif kind == "point":
        basic_game.after_point(state)
    elif kind == "grapple":
        basic_game.give_lead(state)
    else:
        state.phase = "answer"


def _event(state: State) -> TriggerEvent:
    assert state.cast.event
    return state.cast.event


def legal_uses(state: State, seat: int) -> list[Use]:
    if seat not in state.awaited():
        return []
    line = state.live.line if state.live else ""
    return [
        use
        for picked, ability in state.cast.ready()
        if picked.seat == seat
        and ability.trigger == _TRIGGER_BY_PHASE.get(state.phase)
        and conditions_hold(ability, seat, line, state.scores)
        for use in _ways_to_use(state, seat, picked.slug, ability)
        if effects.has_effect(state, use, ability)
    ]


def apply_use(state: State, move: Use) -> None:
    ready = {picked.slug: ability for picked, ability in state.cast.ready()}
    if move.character not in state.cast.slugs_by_seat()[move.seat]:
        raise Illegal("You do not have that Character in play.")
    if move.character not in ready:
        raise Illegal("That Character has no ability left to use.")
    ways = [way for way in legal_uses(state, move.seat) if way.character == move.character]
    if move not in ways:
        raise Illegal(f"That ability cannot be used {'like that' if ways else 'now'}.")
    effects.fire(state, move, ready[move.character])
    if state.phase == "lead":  # The leader may now hold nothing but Grapples.
        basic_game.give_lead(state)


def _ways_to_use(state: State, seat: int, slug: str, ability: Ability) -> Iterator[Use]:
    way = partial(Use, seat, slug)
    hand, rivals = sorted(state.hands[seat]), state.clockwise_from(seat)[1:]
    match ability.effect:
        case "peek" | "deflect":
            yield from (way(target=rival) for rival in rivals)
        case "swap":
            for count in range(1, ability.number + 1):
                yield from map(way, dict.fromkeys(combinations(hand, count)))
        case "fetch" | "wrestle":
            yield from (way((card,)) for card in dict.fromkeys(hand))
        case "steal":
            yield from (way((card,), rival) for card in dict.fromkeys(hand) for rival in rivals)
        case "banish":
            in_play = state.cast.slugs_by_seat()
            yield from (way(target=r, victim=victim) for r in rivals for victim in in_play[r])
        case "salvage":
            yield from (way(take=card) for card in dict.fromkeys(effects.cards_under_strike(state)))
        case "bend":
            yield from (way(line=line) for line in LINES if state.live and line != state.live.line)
        case _:
            yield way()
