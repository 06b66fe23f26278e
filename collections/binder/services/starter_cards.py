"""The starter set: fictional Characters of the site's own, which everyone may borrow.

`python -m bench characters` shows whether they are still evenly matched.
"""

from typing import Any, NamedTuple

SET_SLUG = "starter"
SET_NAME = "Starter set"


class Starter(NamedTuple):
    drawing: str
    name: str
    kind: str
    colour: str
    motto: str
    ability: dict[str, Any]

    @property
    def slug(self) -> str:
        return f"starter-{self.drawing}"


def _ability(trigger: str, effect: str, **details: object) -> dict[str, Any]:
    return {"trigger": trigger, "effect": effect, **details}


STARTERS = [
    Starter("captain", "Captain Marigold", "fighter", "red", "Close in, and carry the day.",
        _ability("own-grapple", "bonus", limit="once")),
    Starter("wrestler", "Bram the Bear", "fighter", "green", "Who needs a sword?",
        _ability("struck", "wrestle", limit="once")),
    Starter("duellist", "Viola Quickpoint", "fighter", "purple", "You may have that back.",
        _ability("struck", "deflect", line="side", limit="once")),
    Starter("knight", "Sir Stoutheart", "fighter", "blue", "Mind your head.",
        _ability("strike", "heavy", line="high", limit="twice")),
    Starter("pirate", "Peg the Pirate", "fighter", "black", "Finders keepers!",
        _ability("struck", "salvage", limit="once")),
    Starter("rogue", "The Masked Magpie", "fighter", "black", "Ooh, shiny.",
        _ability("lead", "steal", limit="once")),
    Starter("shieldmaiden", "Astrid Oakshield", "fighter", "blue", "Is that all you have?",
        _ability("pressed", "steady")),
    Starter("veteran", "Old Greywhisker", "fighter", "green", "I saw that coming years ago.",
        _ability("struck", "bend", losing=True, limit="once")),
    Starter("herald", "The Herald", "support", "red", "Make way! Make way!",
        _ability("grapple", "lead")),
    Starter("blacksmith", "The Blacksmith", "support", "black", "Careful, it is still hot.",
        _ability("lead", "fetch", prize="press", limit="once")),
    Starter("fortune-teller", "The Fortune Teller", "support", "purple", "I knew you would come.",
        _ability("lead", "peek", limit="thrice")),
    Starter("juggler", "The Juggler", "support", "blue", "Now you see it.",
        _ability("struck", "swap", number=2, limit="once")),
    Starter("herbalist", "The Herbalist", "support", "green", "Only a scratch.",
        _ability("struck", "truce", losing=True, limit="discard")),
    Starter("falconer", "The Falconer", "support", "green", "While they wrestle, we swoop.",
        _ability("grapple", "bonus", losing=True)),
    Starter("piper", "The Piper", "support", "purple", "Follow me, follow me.",
        _ability("lead", "banish", limit="discard")),
    Starter("cook", "The Pie Seller", "support", "red", "Nobody fights well hungry.",
        _ability("block", "draw", number=1, limit="thrice")),
]  # fmt: skip


def install(apps: Any, using: str) -> None:
    """Create or update the starter set. `apps` has the models at the current migration."""
    try:
        sets = apps.get_model("binder", "CardSet").objects.using(using)
    except LookupError:
        return  # Migrated back to before there were sets.
    characters = apps.get_model("binder", "Character").objects.using(using)
    card_set, _ = sets.get_or_create(slug=SET_SLUG, defaults={"name": SET_NAME})
    names = dict(characters.filter(is_starter=False).values_list("slug", "name"))
    for starter in STARTERS:
        # Never overwrite an owner's card. One with the same name too is a starter that lost its
        # flag in a backward migration.
        if names.get(starter.slug, starter.name) == starter.name:
            fields = starter._asdict() | {"is_starter": True, "card_set": card_set}
            characters.update_or_create(slug=starter.slug, defaults=fields)
