"""The decisions that an import makes about a list, each of which the user can override."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fmsf_site.core.errors import Refusal


@dataclass
class Decision:
    """One decision about a list, such as its sheet or its column of names."""

    key: str
    label: str
    question: str
    options: dict[str, str]
    """A label for each value that can be chosen."""
    taken: str | None
    """The value in use, or None while the user has to be asked."""

    @property
    def offers(self) -> list[tuple[str, str]]:
        """The options for a template, where `options.items` would find a sheet called "items"."""
        return list(self.options.items())

    @property
    def taken_label(self) -> str:
        return self.options.get(self.taken or "", "")

    def listed(self) -> str:
        """Return the options on one line, for the command line."""
        return "; ".join(f'"{value}" for {label}' for value, label in self.offers[:30])


@dataclass
class Reading:
    """How one list was read. It is filled in place, so a page can show it after a refusal."""

    choices: Mapping[str, str] = field(default_factory=dict)
    """The user's overrides, by decision key."""
    decisions: dict[str, Decision] = field(default_factory=dict)

    @property
    def questions(self) -> list[Decision]:
        return [decision for decision in self.decisions.values() if decision.taken is None]

    @property
    def settled(self) -> list[Decision]:
        return [decision for decision in self.decisions.values() if decision.taken is not None]

    def record(self, decision: Decision) -> None:
        self.decisions[decision.key] = decision

    def stop_for_questions(self) -> None:
        if self.questions:
            raise AmbiguousList(self.questions)


class AmbiguousList(Refusal):
    """The list can be read in more than one way, so the user has to answer some questions."""

    def __init__(self, questions: list[Decision]) -> None:
        super().__init__("unclear", " ".join(decision.question for decision in questions))
        self.questions = questions
