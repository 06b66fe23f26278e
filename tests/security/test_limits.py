"""docs/limits.md states every limit that the code has, at the value that it has there."""

import re
from datetime import timedelta
from pkgutil import resolve_name

import pytest

from fmsf_site import limits
from tests.support.site import ROOT

PACKAGES = ["collections/binder", "fmsf_site", "games", "tournaments"]
LIMIT = re.compile(r"^(_?(?:MOST|LONGEST|LARGEST|MAX)(?:_\w+)?)(?:: .+)? = ", re.MULTILINE)
NOT_LIMITS = (
    # The games' own rules.
    "games.rules.",
    # How much is worked on or drawn at once, which refuses nobody anything.
    "binder.tallies.MOST_BARS",
    "fmsf_site.accounts.tidying.MOST_AT_ONCE",
    "games.bots.",
    "tournaments.presenting.",
    "tournaments.services.consequences.MOST_PLACES",
    "tournaments.services.copying._LONGEST_STEM",
    "tournaments.services.keeping_up.MOST_NEW_RESULTS",
    "tournaments.services.replaying.MOST_STEPS",
    "tournaments.systems.swiss_",
)
SIZES = {"KB": 2**10, "MB": 2**20, "GB": 2**30, "megapixel": 10**6}
TIMES = {"second": 1, "minute": 60, "hour": 60 * 60, "day": 24 * 60 * 60}
QUANTITY = re.compile(rf"(\d[\d,]*(?:\.\d+)?)(?: ({'|'.join(SIZES | TIMES)}))?")


def stated():
    """Each name in a last column, with the rest of its row."""
    for line in (ROOT / "docs" / "limits.md").read_text(encoding="utf-8").splitlines():
        if len(cells := line.split("|")[1:-1]) == 4:
            yield from ((name, "|".join(cells[1:3])) for name in re.findall("`(.+?)`", cells[3]))


def in_the_code():
    yield from filter(str.isupper, vars(limits))
    for package in (ROOT / folder for folder in PACKAGES):
        for file in package.rglob("*.py"):
            module = ".".join(file.relative_to(package.parent).with_suffix("").parts)
            yield from (f"{module}.{name}" for name in LIMIT.findall(file.read_text("utf-8")))


def values_in(words, name):
    """Times are in seconds, unless the setting's name has another unit."""
    own_unit = next((TIMES[unit] for unit in TIMES if f"_{unit.upper()}S" in name), 1)
    for digits, unit in QUANTITY.findall(words):
        factor = TIMES[unit] / own_unit if unit in TIMES else SIZES.get(unit, 1)
        yield float(digits.replace(",", "")) * factor


def test_every_limit_has_a_row():
    unstated = {name for name in in_the_code() if not name.startswith(NOT_LIMITS)}
    missing = unstated - dict(stated()).keys()
    assert not missing, "Add these to docs/limits.md."


@pytest.mark.parametrize(("name", "words"), [*stated()], ids=[name for name, _ in stated()])
def test_its_row_has_its_value(name, words):
    value = resolve_name(name) if "." in name else getattr(limits, name)
    if isinstance(value, timedelta):
        value = value.total_seconds()
    assert value in values_in(words, name)
