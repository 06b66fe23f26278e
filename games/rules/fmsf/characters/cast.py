"""The Characters at a table, and the state of their abilities."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from binder.abilities.parser import Ability
from binder.abilities.vocabulary import LIMITS
from games.rules.protocol import Json

KINDS = ("fighter", "support")
EventKind = Literal["strike", "block", "press", "point", "grapple"]


class Character(NamedTuple):
    kind: str
    ability: Ability | None
    face: Json
    """The card's data, as the set-up gave it."""


class PickedCharacter(NamedTuple):
    seat: int
    slug: str
    ability: Ability | None
    used: int = 0
    discarded: bool = False

    def uses_left(self) -> int | None:
        """Count the uses that are left, or return None if there is no limit."""
        if self.ability and self.ability.limit:
            return LIMITS[self.ability.limit].uses - self.used
        return None


class TriggerEvent(NamedTuple):
    """Something that happened to a strike, and that may trigger abilities."""

    kind: EventKind
    striker: int
    target: int
    line: str
    scores: tuple[int, ...]
    """The scores before the event."""
    settled: tuple[str, ...] = ()
    """The effects that this event has already fired."""


class FiredAbility(NamedTuple):
    """One use of an ability, as the whole table saw it."""

    seq: int
    seat: int
    character: str
    effect: str
    target: int | None
    detail: str | int | None


class Cast(NamedTuple):
    """The part of a game's state that is about Characters."""

    cards: Mapping[str, Character] = {}
    """Every Character brought, by slug. Secret until picked, as binders are private."""
    offers: tuple[tuple[str, ...], ...] = ()
    """The slugs that each seat has brought. Empty in the basic game."""
    each: int = 0
    """How many Characters every seat is entitled to."""
    to_pick: tuple[int, ...] = ()
    """A seat for each pick that is still to be made, in order."""
    picked: tuple[PickedCharacter, ...] = ()
    event: TriggerEvent | None = None
    pinned: bool = False
    """Whether the live strike cannot be Grappled."""
    open_hands: tuple[tuple[int, int], ...] = ()
    """(viewer, owner) for each hand that is shown until the fight ends."""
    fired: tuple[FiredAbility, ...] = ()

    def ready(self) -> Iterator[tuple[PickedCharacter, Ability]]:
        """Yield the Characters in play whose abilities are not used up."""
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
