"""A card's text, generated from its data so that the two cannot disagree."""

from collections.abc import Iterator
from itertools import groupby

from games.rules.fencing.cards import vocabulary as v
from games.rules.fencing.cards.card import Card, Effect, Rule
from games.rules.fencing.cards.parser import read_card
from games.rules.protocol import Json


def face(data: object) -> Json:
    """All that is printed on a card. Raises Malformed."""
    card = read_card(data)
    return {
        "name": card.name,
        "type": card.type,
        "type_name": v.TYPES[card.type],
        "text": text(card),
        "flavour": card.flavour,
        "art": card.art,
    }


def text(card: Card) -> str:
    clauses = [
        *(_play_clauses(card) if card.type in v.EXCHANGE_TYPES else ()),
        *(_rule_text(card, rule) for rule in card.rules),
        *_effect_clauses(card),
    ]
    return " ".join(map(sentence, clauses)) or "No effect."


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def with_article(kind: str) -> str:
    """For example "an attack"."""
    noun = v.KINDS[kind]
    return f"{'an' if noun[0] in 'aoA' else 'a'} {noun}"


def target_text(card: Card) -> str:
    """For example "an attack or a Hit Director of theirs"."""
    if card.own:
        target = f"your own {' or '.join(v.KINDS[kind] for kind in card.on)}"
    elif "card" in card.on:
        target = "any card of theirs"
    else:
        target = f"{' or '.join(map(with_article, card.on))} of theirs"
    return f"{target} that has had no {v.KINDS[card.had_no]}" if card.had_no else target


def condition_text(condition: str, *, theirs: bool = False) -> str:
    you, they = ("they", "you") if theirs else ("you", "they")
    return v.CONDITIONS[condition].words.format(you=you, they=they)


def _rule_text(card: Card, rule: Rule) -> str:
    noun = v.KINDS.get(rule.kind, "")
    a_noun = noun if rule.kind in ("", "swearing") else with_article(rule.kind)
    if card.type == "director":
        you, your = ("a fencer", "a fencer's") if rule.only in ("", "long") else ("they", "their")
        subject = a_noun
        condition = rule.only and v.CONDITIONS[rule.only].for_directors
    else:
        you, your = ("they", "their") if rule.theirs else ("you", "your")
        subject = f"{your} {noun}"
        condition = rule.only and condition_text(rule.only, theirs=rule.theirs)
    words = v.RULES[rule.rule].words.format(
        you=you,
        your=your,
        subject=subject,
        noun=noun,
        a_noun=a_noun,
        against=v.KINDS.get(rule.against),
        cards=count_cards(rule.number),
    )
    return f"{condition}, {words}" if condition else words


def count_cards(number: int) -> str:
    return "1 card" if number == 1 else f"{number} cards"


def _play_clauses(card: Card) -> Iterator[str]:
    if not card.on:
        laid = "opens" if card.only else "opens only"
    else:
        laid = f"{'opens, or ' if card.opens else ''}lay on {target_text(card)}"
    yield f"{laid}, only {condition_text(card.only)}" if card.only else laid
    if card.cancels:
        yield "cancels the card under it" if card.opens else "cancels it"
    if card.attack:
        yield "an attack"
    if card.counts_as and card.name != v.FAMILIES[card.counts_as]:
        yield f"counts as {with_article(card.counts_as)}"
    if card.proof:
        yield f"no {v.KINDS[card.proof]} can answer this"


def _effect_clauses(card: Card) -> Iterator[str]:
    joint = "when" if card.type in v.LASTING_TYPES else "if"
    for when, effects in groupby(card.effects, key=lambda effect: effect.when):
        clauses = list(map(_effect_text, effects))
        if not when:
            yield from clauses
        elif when == "no-score" and joint == "when":
            yield f"when nobody scores in an exchange, {', and '.join(clauses)}"
        else:
            yield f"{joint} {v.OUTCOMES[when]}, {', and '.join(clauses)}"


def _effect_text(effect: Effect) -> str:
    return v.EFFECTS[effect.do].words.format(
        cards=count_cards(effect.number),
        oldest="oldest card" if effect.number == 1 else f"{effect.number} oldest cards",
        noun=v.KINDS.get(effect.kind),
        a_noun=effect.kind and with_article(effect.kind),
    )
