"""The part of a position that is about Characters."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from binder.abilities.parser import Ability
from binder.abilities.vocabulary import LIMITS
from games.rules.protocol import Json

KINDS = ("fighter", "support")


class Character(NamedTuple):
    kind: str
    ability: Ability | None
    face: Json
    """The card as the set-up gave it."""


class PickedCharacter(NamedTuple):
    seat: int
    slug: str
    ability: Ability | None
    used: int = 0
    discarded: bool = False

    def uses_left(self) -> int | None:
        """None where there is no limit."""
        if self.ability and self.ability.limit:
            return LIMITS[self.ability.limit].uses - self.used
        return None


class TriggerEvent(NamedTuple):
    """Something that has happened to a strike, at which abilities may fire."""

    kind: Literal["strike", "block", "press", "point", "grapple"]
    striker: int
    target: int
    line: str
    scores: tuple[int, ...]
    """As they stood before it."""
    settled: tuple[str, ...] = ()
    """The effects that have had their turn."""


class FiredAbility(NamedTuple):
    """An ability at work, as the whole table saw it."""

    seq: int
    seat: int
    character: str
    effect: str
    target: int | None
    detail: str | int | None


class Cast(NamedTuple):
    cards: Mapping[str, Character] = {}
    """By slug. Secret until picked, as binders are private."""
    offers: tuple[tuple[str, ...], ...] = ()
    """What each seat has brought. Empty in the basic game."""
    each: int = 0
    """How many Characters every seat is entitled to."""
    to_pick: tuple[int, ...] = ()
    """A seat for each pick that is still to be made, in order."""
    picked: tuple[PickedCharacter, ...] = ()
    moment: TriggerEvent | None = None
    pinned: bool = False
    """The live strike cannot be Grappled."""
    open_hands: tuple[tuple[int, int], ...] = ()
    """Who may see whose hand until the fight ends."""
    fired: tuple[FiredAbility, ...] = ()

    def ready(self) -> Iterator[tuple[PickedCharacter, Ability]]:
        """The Characters in play whose abilities are not used up."""
        for picked in self.picked:
            if picked.ability and not picked.discarded and picked.uses_left() != 0:
                yield picked, picked.ability

    def replacing(self, changed: PickedCharacter) -> "Cast":
        picked = tuple(changed if old.slug == changed.slug else old for old in self.picked)
        return self._replace(picked=picked)

    def find(self, slug: str | None) -> PickedCharacter:
        return next(picked for picked in self.picked if picked.slug == slug)

    def slugs_by_seat(self) -> list[list[str]]:
        in_play = [picked for picked in self.picked if not picked.discarded]
        return [[p.slug for p in in_play if p.seat == seat] for seat in range(len(self.offers))]

    def was_deflection(self, seq: int) -> bool:
        return any(fired.seq == seq and fired.effect == "deflect" for fired in self.fired)
