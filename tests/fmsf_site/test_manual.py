"""The README and docs/ hold together: no link is dead, and no page is lost."""

import re

import pytest

from tests.support.site import ROOT

README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link or picture, as the file that it names and any anchor."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for address in re.findall(r'(?:\]\(|src=")([^)"\s]+)', text):
        if not re.match(r"\w+:", address):
            path, _, anchor = address.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def leads_somewhere(target, anchor):
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [link for link in links(page) if not leads_somewhere(*link)] == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [README]
    for page in reached:
        reached += {target for target, _ in links(page) if target in PAGES} - set(reached)
    assert set(PAGES) - set(reached) == set()


def test_every_page_that_the_code_names_exists():
    folders = ["bench", "collections", "fmsf_site", "games", "templates", "tests", "tournaments"]
    named = {
        name
        for folder in folders
        for pattern in ["*.py", "*.html", "*.js"]
        for file in (ROOT / folder).rglob(pattern)
        if "node_modules" not in file.parts
        for name in re.findall(r"docs/[\w-]+\.md", file.read_text(encoding="utf-8"))
    }
    assert named
    assert {name for name in named if not (ROOT / name).exists()} == set()
