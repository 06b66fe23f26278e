"""A card's text, generated from its data so that the two cannot disagree."""

from collections.abc import Iterator
from itertools import groupby

from games.rules.fencing.cards import vocabulary
from games.rules.fencing.cards.card import Card, Effect, Rule
from games.rules.fencing.cards.parser import read_card
from games.rules.protocol import Json


def face(data: object) -> Json:
    """Return all that is printed on a card, or raise Malformed."""
    card = read_card(data)
    return {
        "name": card.name,
        "type": card.type,
        "type_name": vocabulary.TYPES[card.type],
        "text": text(card),
        "flavour": card.flavour,
        "art": card.art,
    }


def text(card: Card) -> str:
    clauses = [
        *(_play_clauses(card) if card.type in vocabulary.EXCHANGE_TYPES else ()),
        *(_rule_text(card, rule) for rule in card.rules),
        *_effect_clauses(card),
    ]
    return " ".join(map(sentence, clauses)) or "No effect."


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def with_article(kind: str) -> str:
    """Name a kind of card, as in "an attack"."""
    noun = vocabulary.KINDS[kind]
    return f"{'an' if noun[0] in 'aoA' else 'a'} {noun}"


def target_text(card: Card) -> str:
    """Describe what a card is laid on, as in "an attack or a Hit Director of theirs"."""
    if card.own:
        target = f"your own {' or '.join(vocabulary.KINDS[kind] for kind in card.on)}"
    elif "card" in card.on:
        target = "any card of theirs"
    else:
        target = f"{' or '.join(map(with_article, card.on))} of theirs"
    return f"{target} that has had no {vocabulary.KINDS[card.had_no]}" if card.had_no else target


def condition_text(condition: str, *, theirs: bool = False) -> str:
    you, they = ("they", "you") if theirs else ("you", "they")
    return vocabulary.CONDITIONS[condition].words.format(you=you, they=they)


def _rule_text(card: Card, rule: Rule) -> str:
    noun = vocabulary.KINDS.get(rule.kind, "")
    a_noun = noun if rule.kind in ("", "swearing") else with_article(rule.kind)
    if card.type == "director":
        you, your = ("a fencer", "a fencer's") if rule.only in ("", "long") else ("they", "their")
        subject = a_noun
        condition = rule.only and vocabulary.CONDITIONS[rule.only].for_directors
    else:
        you, your = ("they", "their") if rule.theirs else ("you", "your")
        subject = f"{your} {noun}"
        condition = rule.only and condition_text(rule.only, theirs=rule.theirs)
    words = vocabulary.RULES[rule.rule].words.format(
        you=you,
        your=your,
        subject=subject,
        noun=noun,
        a_noun=a_noun,
        against=vocabulary.KINDS.get(rule.against),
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
    if card.counts_as and card.name != vocabulary.FAMILIES[card.counts_as]:
        yield f"counts as {with_article(card.counts_as)}"
    if card.proof:
        yield f"no {vocabulary.KINDS[card.proof]} can answer this"


def _effect_clauses(card: Card) -> Iterator[str]:
    joint = "when" if card.type in vocabulary.LASTING_TYPES else "if"
    for when, effects in groupby(card.effects, key=lambda effect: effect.when):
        clauses = list(map(_effect_text, effects))
        if not when:
            yield from clauses
        elif when == "no-score" and joint == "when":
            yield f"when nobody scores in an exchange, {', and '.join(clauses)}"
        else:
            yield f"{joint} {vocabulary.OUTCOMES[when]}, {', and '.join(clauses)}"


def _effect_text(effect: Effect) -> str:
    return vocabulary.EFFECTS[effect.do].words.format(
        cards=count_cards(effect.number),
        oldest="oldest card" if effect.number == 1 else f"{effect.number} oldest cards",
        noun=vocabulary.KINDS.get(effect.kind),
        a_noun=effect.kind and with_article(effect.kind),
    )
