"""Biome checks every script that biome.json does not exempt, and tsc has to check the same."""

import json

from tests.support.site import ROOT

STATIC_FOLDERS = [
    folder
    for app in ["fmsf_site", "collections", "games", "tournaments"]
    for folder in (ROOT / app).rglob("static")
]


def test_tsc_reads_every_static_folder():
    config = json.loads((ROOT / "tsconfig.json").read_text())
    assert {ROOT / name for name in config["include"]} == {each / "js" for each in STATIC_FOLDERS}


def test_every_script_is_type_checked_or_listed_as_exempt():
    patterns = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    exempt = {ROOT / pattern[1:] for pattern in patterns if pattern.startswith("!")}
    scripts = {script for folder in STATIC_FOLDERS for script in folder.rglob("*.js")}
    assert scripts
    unchecked = [
        script for script in scripts - exempt if "// @ts-check\n" not in script.read_text("utf-8")
    ]
    assert unchecked == [], "Begin these with // @ts-check"
