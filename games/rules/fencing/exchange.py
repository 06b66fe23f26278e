"""The end of an exchange: penalties, then the touch, then the cards' other effects.

An event never depends on a hidden card, because the view uses the same events to preview what would
happen if both passed. Cards move only from draw pile to hand to discards, so every bout ends.
"""

from games.rules.card_tuples import Cards, without
from games.rules.fencing.cards.card import Effect
from games.rules.fencing.cards.vocabulary import PENALTIES
from games.rules.fencing.director import Ruling
from games.rules.fencing.state import DIRECTOR_SIZE, Event, LaidCard, State, opponent, standing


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
            _apply_effect(ruling, attack.seat, source, Effect(effect))


def _apply_other_effects(ruling: Ruling, seat: int, card: str) -> None:
    for effect in ruling.state.cards[card].effects:
        is_due = not effect.when or effect.when == _outcome_for(seat, ruling)
        if is_due and effect.do not in PENALTIES and not ruling.state.ending:
            _apply_effect(ruling, seat, card, effect)


def _outcome_for(seat: int, ruling: Ruling) -> str:
    if ruling.scorer is None:
        return "no-score"
    return "you-score" if ruling.scorer == seat else "they-score"


def _apply_effect(ruling: Ruling, seat: int, card: str, effect: Effect) -> None:
    state, rival = ruling.state, opponent(seat)
    you, they = state.fencers[seat], state.fencers[rival]
    affected, about = seat, ""
    match effect.do:
        case "extra-touch":
            ruling.give_touch(seat)
        case "annul" if they.score:
            they.score -= 1
            affected = rival
        case "pardon" if you.penalties:
            you.penalties -= 1
        case "break" | "break-own":
            ruling.break_weapon(rival if effect.do == "break" else seat, card)
            return
        case "mend" if you.broken:
            about = you.weapons[min(you.broken)]
            you.broken -= {min(you.broken)}
        case "new-director":
            state.directors = _rotate(state.directors, DIRECTOR_SIZE)
        case "nudge-director":
            state.directors = _rotate(state.directors, 1)
        case "confiscate" if they.relics:
            affected, about = rival, they.relics[0]
            they.discard_relic(about)
        case "draw":
            ruling.extra_cards[seat] += effect.number
        case "fetch":
            for found in _first_of_kind(effect.kind, you.deck, state):
                you.deck, you.hand = without(you.deck, found), (*you.hand, found)
        case "rattle":
            they.discard(they.hand[: effect.number])
            affected = rival
        case "tire":
            you.discard(you.hand[: effect.number])
        case "disarm":
            they.discard(_first_of_kind(effect.kind, they.hand, state))
            affected = rival
        case "stall":
            you.discards += you.deck[: effect.number]
            you.deck = you.deck[effect.number :]
        case "go-again":
            ruling.next_turn = seat
        case "use-up" if card in you.relics:
            you.discard_relic(card)
        case _:
            return
    ruling.events.append(Event(effect.do, affected, card, about, effect.number, effect.kind))


def _rotate(directors: Cards, count: int) -> Cards:
    """Put the first few Director cards, in order, under the set-aside ones."""
    return directors[count:] + directors[:count]


def _first_of_kind(kind: str, cards: Cards, state: State) -> Cards:
    """Return the first card of that kind as a tuple of one, or an empty tuple."""
    return next(((card,) for card in cards if kind in state.cards[card].kinds), ())
