"""Abilities that a player chooses to use.

They are moves in the player's own turn, so the table never waits in a way that betrays a hand.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from binder.abilities.parser import Ability
from games.rules.fmsf import basic_game
from games.rules.fmsf.cards import LINES
from games.rules.fmsf.characters import effects
from games.rules.fmsf.characters.effects import conditions_hold
from games.rules.fmsf.moves import Use
from games.rules.fmsf.state import State
from games.rules.protocol import Illegal

_TRIGGER_BY_PHASE = {"lead": "lead", "answer": "struck"}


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


def use(state: State, move: Use) -> None:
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
