"""Biome checks every script that biome.json does not exempt, and tsc has to check the same."""

import json

from tests.support.site import ROOT


def test_every_script_is_type_checked_or_listed_as_exempt():
    patterns = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    exempt = {ROOT / pattern[1:] for pattern in patterns if pattern.startswith("!")}
    scripts = set((ROOT / "fmsf_site/static/js").rglob("*.js"))
    assert scripts
    unchecked = [
        script for script in scripts - exempt if "// @ts-check\n" not in script.read_text("utf-8")
    ]
    assert unchecked == [], "Begin these with // @ts-check"
