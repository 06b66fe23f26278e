"""A measured figure, and the line that reports it against its goal."""

from dataclasses import dataclass
from statistics import median


@dataclass
class Figure:
    name: str
    unit: str
    runs: list[float]
    at_least: float | None = None
    under: float | None = None
    between: tuple[float, float] | None = None
    interval: tuple[float, float] | None = None
    """95% confidence, shown in place of the range of the runs."""

    def __str__(self) -> str:
        middle = median(self.runs)
        low, high = self.interval or (min(self.runs), max(self.runs))
        has_spread = self.interval or len(self.runs) > 1
        spread = f"({_number(low)} to {_number(high)})" if has_spread else ""
        line = f"{self.name:<44}{_number(middle):>9} {self.unit:<8}{spread:<24}"
        if self.at_least is not None:
            line += f"goal {self.at_least:,} or more: {_verdict(middle >= self.at_least)}"
        if self.under is not None:
            line += f"goal under {self.under:,}: {_verdict(middle < self.under)}"
        if self.between is not None:
            low, high = self.between
            line += f"goal {low:,} to {high:,}: {_verdict(low <= middle <= high)}"
        return line.rstrip()


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.2f}"


def _verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"
