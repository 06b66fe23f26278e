"""Files made to exhaust the site, sent to it in a process with a cap on its memory and time."""

import json
import subprocess
import sys

import pytest

from tests.security import bombs
from tests.support.site import ROOT

pytestmark = pytest.mark.slow

LISTS = {
    bombs.huge_shared_strings: "That workbook is too large",
    bombs.one_long_text_in_every_cell: "That workbook is too large",
    bombs.many_parts: "That workbook is too large",
    bombs.far_corners: "That workbook is too large",
    bombs.lying_sizes: "That file cannot be read as a list",
    bombs.millions_of_tags: "That file has no rows",
    bombs.huge_dimensions: "Row 1048576 has more than 1,000 columns",
    bombs.entity_expansion: "That file cannot be read as a list",
}
PICTURES = {
    bombs.huge_png: "more than 60 megapixels",
    bombs.huge_gif: "more than 60 megapixels",
    bombs.huge_jpeg: "more than 60 megapixels",
    bombs.huge_webp: "more than 60 megapixels",
    bombs.webp_too_large_for_memory: "too large to unpack",
    bombs.jpeg_of_many_scans: "too large to unpack",
    bombs.png_with_a_huge_text: "too large to unpack",
    bombs.png_with_many_texts: "too large to unpack",
    bombs.gif_of_many_frames: "taken",
    bombs.largest_png: "taken",
}
DEEP = {
    "[" * 33 + "]" * 33: "nested too deeply",
    '{"a":' * 900 + "1" + "}" * 900: "nested too deeply",
    "[" * 200_000: "nested too deeply",
    "[" + "9" * 200_000 + "]": "",
}

# The caps are soft, and so leave a process that it starts to set its own.
_CAPPED_SITE = """
import io, json, os, pathlib, resource, sys
for kind, most in [(resource.RLIMIT_AS, 2**30), (resource.RLIMIT_CPU, 40)]:
    resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))
os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "OPENBLAS_NUM_THREADS": "1"}
import django; django.setup()
from django.conf import settings
from django.core.management import call_command
from fmsf_site.core.spreadsheets.sheets import read_sheet
from binder.services.pictures import re_encode
from fmsf_site.core.api import BoundedJSONParser

def read_picture(file):
    [picture] = re_encode([file.read_bytes()])
    if isinstance(picture, Exception):
        raise picture

readers = {
    "list": lambda file: read_sheet(file.read_bytes(), {"card"}, max_rows=5000),
    "picture": read_picture,
    "body": lambda file: BoundedJSONParser().parse(file.open("rb")),
    "record": lambda file: call_command("replay", file, stdout=io.StringIO()),
}
answers = {}
for file in pathlib.Path(sys.argv[1]).iterdir():
    settings.FMSF_UNPACKING_TIME = 2 if file.name.endswith(("tags", "scans")) else 10
    try:
        readers[file.name.split(".")[0]](file)
        answers[file.name] = "taken"
    except Exception as error:
        answers[file.name] = f"{type(error).__name__}: {error}"
most = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
print(json.dumps(answers | {"memory": most}))
"""


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bombs")
    for kind, makers in [("list", LISTS), ("picture", PICTURES)]:
        for make in makers:
            (folder / f"{kind}.{make.__name__}").write_bytes(make())
    for number, text in enumerate(DEEP):
        for kind in ["body", "record"]:
            (folder / f"{kind}.{number}").write_text(text)
    (folder / "record.long").write_text("[" + "[]," * 7_000_000 + "[]]")
    (folder / "record.endless").symlink_to("/dev/zero")
    done = subprocess.run(
        [sys.executable, "-c", _CAPPED_SITE, folder], cwd=ROOT, capture_output=True, timeout=600
    )
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


@pytest.mark.parametrize("make", LISTS)
def test_a_workbook_is_refused(answers, make):
    assert answers[f"list.{make.__name__}"].startswith(f"Refusal: {LISTS[make]}")


@pytest.mark.parametrize("make", PICTURES)
def test_a_picture_is_refused_or_only_its_first_frame_is_taken(answers, make):
    answer = answers[f"picture.{make.__name__}"]
    assert answer.startswith(("Refusal: ", "taken"))
    assert PICTURES[make] in answer


def test_unpacking_stays_within_its_memory(answers):
    assert answers["memory"] <= 512 * bombs.MB


def test_without_the_systems_cap_a_process_that_grows_too_large_ends_itself():
    code = (
        "import time; from fmsf_site.core import sandbox; sandbox.MAX_MEMORY = 50 * 2**20\n"
        "sandbox.watch_memory(); print('small', flush=True)\n"
        "big = b'x' * 60 * 2**20; time.sleep(60)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True)
    assert (done.stdout.strip(), done.returncode) == (b"small", 2)


@pytest.mark.parametrize(("kind", "refusal"), [("body", "ParseError"), ("record", "CommandError")])
def test_deep_json_is_refused(answers, kind, refusal):
    for number, words in enumerate(DEEP.values()):
        assert answers[f"{kind}.{number}"].startswith(refusal)
        assert words in answers[f"{kind}.{number}"]


def test_a_huge_record_or_file_of_records_is_refused(answers):
    assert "This record is larger than 20 MB" in answers["record.long"]
    assert "is larger than 100 MB" in answers["record.endless"]
