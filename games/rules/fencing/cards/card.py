"""A fencing card that has been parsed and checked."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Effect(NamedTuple):
    do: str
    number: int = 0
    kind: str = ""
    when: str = ""
    """The outcome of the exchange that it needs, if any."""


class Rule(NamedTuple):
    rule: str
    number: int = 0
    kind: str = ""
    against: str = ""
    theirs: bool = False
    """Whether it binds the owner's opponent. A Director's rules bind both seats."""
    only: str = ""
    """A condition on the seat that it binds."""


@dataclass(frozen=True)
class Card:
    name: str
    type: str
    flavour: str = ""
    art: str = ""
    opens: bool = False
    on: tuple[str, ...] = ()
    """The kinds of card that it can be laid on."""
    own: bool = False
    """Whether it is laid on its owner's cards, instead of the opponent's."""
    had_no: str = ""
    """It cannot be laid on a card that has ever had this kind laid on it."""
    only: str = ""
    """The condition under which it can be laid."""
    attack: bool = False
    cancels: bool = False
    counts_as: str = ""
    proof: str = ""
    """The kind that the opponent cannot lay on it."""
    effects: tuple[Effect, ...] = ()
    rules: tuple[Rule, ...] = ()

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The kinds by which other cards' texts can refer to it."""
        return frozenset({"card", self.type, self.counts_as, "attack" * self.attack} - {""})

    @cached_property
    def kinds_as_opener(self) -> frozenset[str]:
        return self.kinds | {"opening-attack"} if self.attack else self.kinds

    @cached_property
    def kinds_as_answer(self) -> frozenset[str]:
        return self.kinds | {"answering-attack"} if self.attack else self.kinds
