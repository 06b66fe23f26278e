import io
import zipfile

import pytest

from fmsf_site.core import file_bundles
from fmsf_site.core.errors import Refusal
from fmsf_site.core.file_bundles import files_in, files_under
from tests.support.files import workbook, zipped

CLUTTER = ["__MACOSX/art/._a.jpg", "art/.DS_Store", ".git/b.jpg", "art/Thumbs.db"]


def listed(data, name="art.zip"):
    return {file.name: file.read(10) for file in files_in(name, io.BytesIO(data))}


def test_a_zip_and_a_folder_give_their_files_without_clutter(tmp_path):
    files = {"art/set/a.jpg": b"a", **dict.fromkeys(CLUTTER, b"x")}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert listed(zipped({"art/": b"", **files})) == {"art/set/a.jpg": b"a"}
    assert [(it.name, it.read(9)) for it in files_under(tmp_path)] == [("art/set/a.jpg", b"a")]


def test_a_path_in_a_zip_is_only_a_label(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["../up.jpg", "/root.jpg", "C:\\art\\a.jpg", "line\nbreak.jpg"]
    found = listed(zipped(dict.fromkeys(names, b"x")))
    assert list(found) == ["../up.jpg", "/root.jpg", "C:/art/a.jpg", "line break.jpg"]
    assert not [*tmp_path.iterdir(), *tmp_path.parent.glob("up.jpg")]


def test_a_macs_unmarked_names_are_read_as_utf_8():
    data = zipped({"ZoeXX.jpg": b"x"}).replace(b"ZoeXX", "Zoe\u0308".encode())
    assert list(listed(data)) == ["Zoë.jpg"]


def test_a_workbook_is_not_taken_for_a_zip():
    assert list(listed(workbook(["a"]), "download")) == ["download"]


def locked():
    data = bytearray(zipped({"a.jpg": b"x"}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"a.jpg": b"x"})[:-30], "damaged"),
        (lambda: zipped({"a.jpg": b"art"}, zipfile.ZIP_STORED).replace(b"art", b"rat"), "damaged"),
        (locked, "password"),
        (lambda: zipped({"a.jpg": b"x"}, zipfile.ZIP_BZIP2), "ordinary ZIP"),
        (lambda: zipped({"a.jpg": bytes(17 * 2**20)}), "50 times its size"),
        (lambda: zipped({str(n): b"" for n in range(2501)}, 0), "more than 2,500"),
        (lambda: zipped({f"{n:60000}": b"" for n in range(50)}, 0), "more than 2,500"),
    ],
)
def test_a_faulty_zip_says_why(make, cause):
    with pytest.raises(Refusal, match=cause):
        listed(make())


def test_a_zip_may_unpack_to_only_so_much(monkeypatch):
    monkeypatch.setattr(file_bundles, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(Refusal, match="more than 1 MB"):
        listed(zipped({"a.jpg": bytes(2**20 + 1)}))
