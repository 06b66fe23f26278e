import re

import pytest
from django.contrib.staticfiles import finders

from binder.models.cards import Character
from tests.support.site import ROOT


def test_collections_is_not_a_package():
    assert not (ROOT / "collections" / "__init__.py").exists(), "It would hide Python's own."


def test_every_emblem_is_drawn():
    drawing = ROOT.joinpath(finders.find("art/emblems.svg")).read_text()
    assert set(re.findall(r'<symbol id="(\w+)"', drawing)) == set(Character.Emblem.values)


@pytest.mark.parametrize("path", ["/", "/rules/", "/accounts/login/", "/admin/", "/nowhere/"])
def test_pages_carry_a_strict_policy(admin_client, path):
    policy = admin_client.get(path)["Content-Security-Policy"]
    sources = {source for rule in policy.split("; ") for source in rule.split()[1:]}
    assert sources == {"'self'", "'none'"}
    assert "default-src 'none'" in policy
