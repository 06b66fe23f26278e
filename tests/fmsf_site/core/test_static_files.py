import asyncio
import re
from collections import Counter

import httpx
import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.templatetags.static import static

from fmsf_site.core.static_files import collect_if_changed, with_static_files
from tests.support.site import ROOT

SOURCES = {
    "js/page.js": 'import { draw } from "./parts/card.js";\n',
    "js/parts/card.js": 'import "../dom.js";\nnew URL("../../art/crest.svg", import.meta.url);\n',
    "js/dom.js": "// Long enough to be worth compressing.\n" * 20,
    "art/crest.svg": "<svg/>",
}


@pytest.fixture
def sources(settings, tmp_path):
    """A few static files in place of the site's, under the storage that the site uses."""
    folder = tmp_path / "sources"
    for name, text in SOURCES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [folder]
    settings.STATIC_ROOT = tmp_path / "static"
    storage = {"BACKEND": "fmsf_site.core.static_files.Storage"}
    settings.STORAGES = settings.STORAGES | {"staticfiles": storage}
    return folder


def start():
    """Return a `get` for a server that starts now, with nothing behind its static files."""
    transport = httpx.ASGITransport(with_static_files(None))

    async def get(path, headers):
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await client.get(path, headers=headers)

    return lambda path, **headers: asyncio.run(get(path, headers))


def test_a_script_is_sent_compressed_and_kept_for_good(sources):
    answer = start()(static("js/dom.js"))
    assert answer.text == SOURCES["js/dom.js"]
    assert answer.headers["Content-Encoding"] == "gzip"
    assert answer.headers["Content-Type"] == 'text/javascript; charset="utf-8"'
    assert answer.headers["X-Content-Type-Options"] == "nosniff"
    assert "immutable" in answer.headers["Cache-Control"]


def test_a_client_that_cannot_unpack_gets_the_file_as_it_is(sources):
    answer = start()(static("js/dom.js"), **{"Accept-Encoding": "identity"})
    assert (answer.text, answer.headers.get("Content-Encoding")) == (SOURCES["js/dom.js"], None)


def test_an_address_with_no_hash_works_and_is_checked_each_time(sources):
    get = start()
    answer = get("/static/js/dom.js")
    assert (answer.status_code, answer.headers["Cache-Control"]) == (200, "max-age=0, public")
    again = get("/static/js/dom.js", **{"If-None-Match": answer.headers["ETag"]})
    assert (again.status_code, again.content) == (304, b"")


def test_a_script_names_its_imports_and_pictures_by_their_hashes(sources):
    card = start()(static("js/parts/card.js")).text
    assert static("js/dom.js").removeprefix("/static/js") in card
    assert static("art/crest.svg").removeprefix("/static") in card


def test_an_upgrade_never_mixes_old_modules_with_new(sources):
    collect_if_changed()
    before = {name: static(name) for name in SOURCES}
    (sources / "js/dom.js").write_text("// Upgraded.\n")
    get = start()
    changed = {name for name in SOURCES if static(name) != before[name]}
    assert changed == {"js/page.js", "js/parts/card.js", "js/dom.js"}
    assert get(static("js/dom.js")).text == "// Upgraded.\n"
    # A page that was open all along still gets the files that fit it.
    assert get(before["js/dom.js"]).text == SOURCES["js/dom.js"]
    assert get(before["art/crest.svg"]).status_code == 200


def test_a_pull_under_a_running_server_changes_no_file(sources):
    get = start()
    (sources / "js/dom.js").write_text("// Upgraded.\n")
    assert get(static("js/dom.js")).text == SOURCES["js/dom.js"]


def test_files_are_collected_again_only_if_the_last_time_was_cut_short(sources, settings):
    collect_if_changed()
    (manifest := settings.STATIC_ROOT / "staticfiles.json").unlink()
    collect_if_changed()
    assert not manifest.exists()
    (settings.STATIC_ROOT / "sources.sha256").unlink()
    collect_if_changed()
    assert manifest.exists()


@pytest.mark.parametrize("debug", [False, True])
@pytest.mark.parametrize("name", ["", "js", "js/nothing.js", "%2e%2e/secret", "%00", "a%0Ab"])
def test_only_static_files_are_found(sources, settings, debug, name):
    settings.DEBUG = debug
    (sources.parent / "secret").write_text("hush")
    assert start()(f"/static/{name}").status_code == 404


def test_a_developer_sees_each_edit(sources, settings):
    settings.DEBUG = True
    get = start()
    for text in ["a {}", "b, c {}"]:
        (sources / "draft.css").write_text(text)
        answer = get(static("draft.css"))
        assert (answer.text, answer.headers["Cache-Control"]) == (text, "max-age=0, public")


def test_collectstatic_puts_files_where_a_proxy_will_be_asked_for_them(sources, settings):
    call_command("collectstatic", interactive=False, verbosity=0)
    assert (settings.STATIC_ROOT / static("js/dom.js").removeprefix("/static/")).is_file()


def own_files():
    return [
        (name, ROOT / storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
        if "site-packages" not in storage.location
    ]


def test_no_two_apps_have_a_file_of_one_name():
    counts = Counter(name for name, _ in own_files())
    assert max(counts.values()) == 1, counts.most_common(3)


def test_no_script_style_or_template_names_a_file_without_its_hash():
    code = [path for _, path in own_files() if path.suffix in (".js", ".css")]
    unhashed = re.compile(rb"""["'`(]/static/|(import|from) *\(?['`]\.""")
    sources = [*code, *ROOT.glob("templates/**/*.html")]
    assert [path for path in sources if unhashed.search(path.read_bytes())] == []


def test_every_file_that_a_template_names_is_there():
    """A missing one would fail its whole page."""
    templates = "".join(path.read_text("utf-8") for path in ROOT.glob("templates/**/*.html"))
    names = set(re.findall(r"""{% static ["']([^"']+)["']""", templates))
    assert names
    assert [name for name in names if not finders.find(name)] == []
