"""The end of an exchange: penalties, then the touch, then other effects."""

from games.rules.fencing import effects
from games.rules.fencing.cards.card import Effect
from games.rules.fencing.cards.vocabulary import PENALTIES
from games.rules.fencing.director import Ruling
from games.rules.fencing.state import LaidCard, State, opponent, standing


def resolve(state: State) -> Ruling:
    """Apply the standing cards. Nothing more counts once the bout has ended."""
    ruling, stand = Ruling(state), standing(state.pile)
    in_hand = [fencer.working[0] for fencer in state.fencers]
    for laid in stand.values():
        _apply_penalties(ruling, laid)
    if not state.ending:
        _award_touch(ruling, stand)
    for laid in stand.values():
        _apply_other_effects(ruling, laid.seat, laid.id)
    for seat in (state.turn, opponent(state.turn)):
        fencer = state.fencers[seat]
        for card in fencer.relics:
            _apply_other_effects(ruling, seat, card)
        if in_hand[seat] not in fencer.broken:
            _apply_other_effects(ruling, seat, fencer.weapons[in_hand[seat]])
    return ruling


def preview(state: State) -> Ruling:
    """Return the ruling that would follow if both passed now."""
    return resolve(state.copy())


def _apply_penalties(ruling: Ruling, laid: LaidCard) -> None:
    rules = ruling.rules[laid.seat]
    drawn = [(effect.do, laid.id) for effect in laid.card.effects if effect.do in PENALTIES]
    if source := rules.source("offence", laid.kinds):
        drawn.append(("foul", source))
    for penalty, card in drawn:
        if ruling.state.ending:
            return
        seat = laid.seat if penalty == "foul" else opponent(laid.seat)
        if source := rules.source("unheard", laid.kinds):
            ruling.note("unheard", seat, source, about=laid.id)
        elif penalty == "black-card":
            ruling.show_black_card(seat, card)
        else:
            ruling.penalise(seat, card)


def _award_touch(ruling: Ruling, stand: dict[int, LaidCard]) -> None:
    """Rule on the attack with right of way, which is the only one that can score."""
    attacks = [place for place, laid in stand.items() if laid.card.attack]
    if not attacks:
        return
    ruling.right_of_way = attacks[-1 if ruling.rules[0].source("last-word") else 0]
    attack = stand[ruling.right_of_way]
    if attack.seat in ruling.penalised:
        ruling.note("forfeited", attack.seat, attack.id)
    elif source := ruling.rules[attack.seat].not_given_by(attack.kinds):
        ruling.note("not-given", attack.seat, source, about=attack.id)
    elif relic := ruling.use_up("spare-touch", opponent(attack.seat), attack.kinds):
        ruling.note("escaped", attack.seat, relic, about=attack.id)
    else:
        _score(ruling, attack)


def _score(ruling: Ruling, attack: LaidCard) -> None:
    rules = ruling.rules[attack.seat]
    ruling.scorer = attack.seat
    ruling.note("touch", attack.seat, attack.id)
    ruling.give_touch(attack.seat)
    for rule, effect in (("double", "extra-touch"), ("momentum", "go-again")):
        if not ruling.state.ending and (source := rules.source(rule, attack.kinds)):
            effects.apply_effect(ruling, attack.seat, source, Effect(effect))


def _apply_other_effects(ruling: Ruling, seat: int, card: str) -> None:
    for effect in ruling.state.cards[card].effects:
        is_due = not effect.when or effect.when == _outcome_for(seat, ruling)
        if is_due and effect.do not in PENALTIES and not ruling.state.ending:
            effects.apply_effect(ruling, seat, card, effect)


def _outcome_for(seat: int, ruling: Ruling) -> str:
    if ruling.scorer is None:
        return "no-score"
    return "you-score" if ruling.scorer == seat else "they-score"
