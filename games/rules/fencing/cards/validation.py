"""Whether a card's parts fit together, so that it can be played and does what it says."""

from games.rules.fencing.cards import vocabulary as v
from games.rules.fencing.cards.card import Card, Effect, Rule
from games.rules.protocol import Malformed


def check_card(card: Card) -> None:
    if card.type in v.EXCHANGE_TYPES:
        _check_playable(card)
    elif card.type == "relic" and not (card.effects or card.rules):
        raise Malformed("This Relic does nothing. Give it a rule or an effect.")
    for effect in card.effects:
        _check_effect(card, effect)
    for rule in card.rules:
        _check_rule(card, rule)
    if any(len(set(parts)) < len(parts) for parts in (card.on, card.effects, card.rules)):
        raise Malformed("This card says the same thing twice.")


def _check_playable(card: Card) -> None:
    if card.opens and card.type not in v.OPENING_TYPES:
        raise Malformed("A Dirty Trick cannot open an exchange.")
    if not card.opens and not card.on:
        raise Malformed("This card could never be played. Let it open, or be laid on something.")
    if not card.on and (card.cancels or card.own or card.had_no):
        raise Malformed("This card only opens, so there is no card under it to cancel or choose.")
    if not card.on and card.only == "long":
        raise Malformed("This card only opens, so it cannot wait for a pile of five cards.")
    if card.attack and card.counts_as in v.NEVER_ATTACKS:
        raise Malformed(f"An attack cannot count as a {v.FAMILIES[card.counts_as]}.")
    if not (card.attack or card.cancels or card.effects):
        raise Malformed("This card does nothing. Let it attack, cancel or have an effect.")


def _check_effect(card: Card, effect: Effect) -> None:
    term = v.EFFECTS[effect.do]
    _check_term(card, term, number=effect.number, kind=effect.kind)
    if effect.do in v.PENALTIES and effect.when:
        raise Malformed(f"“{term.label}” comes before the touch, so it cannot wait for one.")
    if card.type in v.LASTING_TYPES and not effect.when:
        raise Malformed(f"This card stays in play, so “{term.label}” has to say when it happens.")
    if effect.kind in v.ONLY_IN_THE_PILE:
        raise Malformed(f"A card is an {v.KINDS[effect.kind]} only once it is laid. Try “attack”.")


def _check_rule(card: Card, rule: Rule) -> None:
    term = v.RULES[rule.rule]
    _check_term(card, term, number=rule.number, kind=rule.kind, against=rule.against)
    if rule.theirs and card.type == "director":
        raise Malformed("A Director treats both fencers alike.")
    if rule.theirs and rule.rule in v.ONLY_YOURS:
        raise Malformed(f"“{term.label}” works only for the card's owner.")
    if rule.only and rule.rule in v.UNCONDITIONAL:
        raise Malformed(f"“{term.label}” always holds, and takes no condition.")
    if rule.only == "long" and "number" in term.takes:
        raise Malformed(f"“{term.label}” counts between exchanges, when there is no pile.")
    if rule.rule in v.ABOUT_ATTACKS and rule.kind in v.NEVER_ATTACKS:
        raise Malformed(f"“{term.label}” is about attacks, and a {v.KINDS[rule.kind]} is not one.")


def _check_term(card: Card, term: v.Term, **details: object) -> None:
    if card.type not in term.types:
        fitting = " or ".join(v.TYPES[name] for name in term.types)
        raise Malformed(f"“{term.label}” goes only on a {fitting} card.")
    for part, value in details.items():
        if bool(value) != (part in term.takes):
            needs = "needs a" if part in term.takes else "takes no"
            detail = {"kind": "kind of card", "against": "second kind of card"}.get(part, part)
            raise Malformed(f"“{term.label}” {needs} {detail}.")
