"""The "characters" part of a set-up: every card's data and text, and who has brought which."""

from binder.abilities.parser import InvalidAbility, parse_ability
from games.rules.fmsf.characters.cast import KINDS, Cast, Character
from games.rules.fmsf.characters.picks import entitlement
from games.rules.json_fields import choice_field, int_field
from games.rules.protocol import Json, Malformed


def read_cast(data: object, seats: int) -> Cast:
    if not isinstance(data, dict) or not isinstance(data.get("cards"), dict):
        raise Malformed('"characters" has to be an object whose "cards" are listed by slug.')
    cards = {slug: _read_character(face) for slug, face in data["cards"].items()}
    cast = Cast(cards, _read_offers(data.get("offers"), cards, seats))
    each = int_field(data, "each", range(3)) if "each" in data else entitlement(cast)
    return cast._replace(each=each)


def publish(setup: Json, moves: list[Json]) -> Json:
    """Return the set-up with only the Characters that were picked, as binders are private.

    It states how many each seat was entitled to, since that can no longer be worked out.
    """
    if "characters" not in setup:
        return setup
    characters, seats = setup["characters"], setup["seats"]
    picks = [move for move in moves if move.get("do") == "pick"]
    offers = [
        [slug for slug in brought if {"seat": seat, "do": "pick", "character": slug} in picks]
        for seat, brought in enumerate(characters["offers"])
    ]
    shown = {
        "each": read_cast(characters, seats).each,
        "cards": {slug: characters["cards"][slug] for offer in offers for slug in offer},
        "offers": offers,
    }
    return setup | {"characters": characters | shown}


def _read_character(face: object) -> Character:
    if not isinstance(face, dict) or not isinstance(face.get("name"), str):
        raise Malformed('Each Character has to be an object with a "name".')
    try:
        ability = parse_ability(face.get("ability", {}))
    except InvalidAbility as problem:
        raise Malformed(f"A Character cannot be played. {problem}") from problem
    return Character(choice_field(face, "kind", KINDS, "fighter or support"), ability, face)


def _read_offers(
    data: object, cards: dict[str, Character], seats: int
) -> tuple[tuple[str, ...], ...]:
    if not isinstance(data, list) or [type(offer) for offer in data] != [list] * seats:
        raise Malformed('"offers" has to hold a list of slugs for each seat.')
    if not all(isinstance(slug, str) and slug in cards for offer in data for slug in offer):
        raise Malformed('"offers" names a Character that is not among the "cards".')
    return tuple(tuple(dict.fromkeys(offer)) for offer in data)
