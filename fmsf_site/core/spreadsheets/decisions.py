"""What an import took a list to mean, and the user's choices where they want it read otherwise."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fmsf_site.core.errors import Refusal


@dataclass
class Decision:
    """One thing that was decided about a list, such as its sheet or its column of names."""

    key: str
    label: str
    question: str
    options: dict[str, str]
    """What to show for each value that can be chosen."""
    taken: str | None
    """None while the user has to be asked."""

    @property
    def offers(self) -> list[tuple[str, str]]:
        return list(self.options.items())

    @property
    def shown(self) -> str:
        return self.options.get(self.taken or "", "")

    def listed(self) -> str:
        """Its options in a line, for those who choose by typing."""
        return "; ".join(f'"{value}" for {label}' for value, label in self.offers[:30])


@dataclass
class Reading:
    """The decisions made about one list. They outlast a refusal, so a page can offer them."""

    choices: Mapping[str, str] = field(default_factory=dict)
    """The user's own, by the keys of the decisions."""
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
    """The list can be read in more than one way."""

    def __init__(self, questions: list[Decision]) -> None:
        super().__init__("unclear", " ".join(decision.question for decision in questions))
        self.questions = questions
