import gzip
import re

import pytest
from django.core.management import call_command
from django.templatetags.static import static

from fmsf_site.core.static_files import Edition, StaticFile
from tests.support.site import ROOT

STATIC = ROOT / "fmsf_site" / "static"
GZIP = {"Accept-Encoding": "gzip, deflate"}
OLD_EDITION = "/static/0123456789ab"


def test_a_script_is_sent_compressed_and_kept_for_good(client):
    answer = client.get(static("js/dom.js"), headers=GZIP)
    assert gzip.decompress(answer.content) == (STATIC / "js/dom.js").read_bytes()
    assert answer["Content-Encoding"] == "gzip"
    assert answer["Content-Type"] == "text/javascript; charset=utf-8"
    assert "immutable" in answer["Cache-Control"]


def test_a_client_that_cannot_unpack_gets_the_file_as_it_is(client):
    assert client.get(static("js/dom.js")).content == (STATIC / "js/dom.js").read_bytes()


def test_an_address_with_no_edition_works_and_is_checked_each_time(client):
    answer = client.get("/static/css/tokens.css")
    assert (answer.status_code, answer["Cache-Control"]) == (200, "no-cache")
    again = client.get("/static/css/tokens.css", headers={"If-None-Match": answer["ETag"]})
    assert (again.status_code, again.content) == (304, b"")


def test_a_page_from_before_an_upgrade_gets_pictures_but_no_new_script(client):
    picture = client.get(f"{OLD_EDITION}/art/crest.svg")
    assert (picture.status_code, picture["Cache-Control"]) == (200, "no-cache")
    script = client.get(f"{OLD_EDITION}/js/dom.js")
    assert (script.status_code, script["Cache-Control"]) == (404, "no-store")


def test_a_change_to_any_file_makes_a_new_edition():
    def edition(**contents):
        return Edition({name: StaticFile(name, text) for name, text in contents.items()}).name

    assert edition(a=b"1", b=b"2") == edition(b=b"2", a=b"1")
    assert len({edition(a=b"1", b=b"2"), edition(a=b"1", b=b"3"), edition(a=b"1", c=b"2")}) == 3


def test_no_script_style_or_template_reaches_outside_its_edition():
    sources = [*STATIC.rglob("*.js"), *STATIC.rglob("*.css"), *ROOT.glob("templates/**/*.html")]
    assert [path for path in sources if re.search(rb"""["'`(]/static/""", path.read_bytes())] == []


@pytest.mark.parametrize("debug", [False, True])
@pytest.mark.parametrize("name", ["", "js", "js/nothing.js", "../settings.py", "%00", "a%0Ab"])
def test_only_static_files_are_found(client, settings, debug, name):
    settings.DEBUG = debug
    assert client.get(f"/static/{name}").status_code == 404


def test_a_developer_sees_each_edit(client, settings, tmp_path):
    settings.DEBUG, settings.STATICFILES_DIRS = True, [tmp_path]
    for text in ["a {}", "b {}"]:
        (tmp_path / "draft.css").write_text(text)
        answer = client.get(static("draft.css"))
        assert (answer.text, answer["Cache-Control"]) == (text, "no-cache")


def test_collectstatic_puts_files_where_a_proxy_will_be_asked_for_them(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    call_command("collectstatic", interactive=False, verbosity=0)
    assert (tmp_path / static("js/dom.js").removeprefix("/static/")).is_file()


@pytest.mark.parametrize(
    ("asker", "encoding"),
    [("none", "gzip"), ("same-origin", "gzip"), ("same-site", None), ("cross-site", None)],
)
def test_a_page_is_compressed_unless_another_site_asked_for_it(client, asker, encoding):
    answer = client.get("/offline/", headers=GZIP | {"Sec-Fetch-Site": asker})
    assert (answer.status_code, answer.get("Content-Encoding")) == (200, encoding)
