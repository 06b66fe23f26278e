"""The sprite that holds the picture of every fencing card."""

from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders

from games.rules.fencing.base_set import BASE_SET
from games.rules.fencing.cards.vocabulary import TYPES


@pytest.fixture(scope="module")
def sprite():
    return ElementTree.parse(finders.find("art/fencing.svg"))


def test_every_base_card_and_type_is_drawn_once_and_no_symbol_is_spare(sprite):
    drawn = [symbol.get("id") for symbol in sprite.findall("{*}symbol")]
    assert sorted(drawn) == sorted([*BASE_SET, *(f"type-{name}" for name in TYPES)])


def test_the_drawings_use_every_shared_part_and_nothing_else(sprite):
    parts = {f"#{part.get('id')}" for part in sprite.findall("{*}defs/*")}
    assert {use.get("href") for use in sprite.findall(".//{*}use")} == parts
