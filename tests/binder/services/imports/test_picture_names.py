import pytest

from binder.services.imports.picture_names import PictureFinder, closest, superseded

NAMES = ["Rose", "Rosé", "Knight", "Dark Knight", "Cut & Thrust", "St. George", "🗡"]


@pytest.mark.parametrize(
    ("name", "files", "found"),
    [
        ("Cut & Thrust", ["cut-and-thrust.HEIC"], "cut-and-thrust.HEIC"),
        ("St. George", ["st george.jpg.jpg", "St. George.psd"], "st george.jpg.jpg"),
        ("St. George", ["St. George.tif"], "St. George.tif"),
        ("🗡", ["🗡.png", "🛡.png"], "🗡.png"),
        ("Rose", ["Rosé.jpg", "rose.jpg"], "rose.jpg"),
        ("Rose", ["Rosé.jpg"], None),
        ("Knight", ["007_knight.jpg"], "007_knight.jpg"),
        ("Knight", ["Knight (Dark).jpg", "Knight.jpg"], "Knight (Dark).jpg"),
        ("Knight", ["Light/Knight.jpg", "Dark/Knight.jpg"], "Dark/Knight.jpg"),
        ("Knight", ["dark-knight.jpg", "Knight.txt"], None),
    ],
)
def test_a_picture_is_found_by_its_cards_name(name, files, found):
    assert PictureFinder(files, NAMES).named_like(name, "Dark", "07/25") == found


@pytest.mark.parametrize("cell", ["new/A.jpeg", "C:\\Art\\New\\a.JPG", "new/a"])
def test_a_picture_cell_may_have_folders(cell):
    assert PictureFinder(["old/a.jpg", "new/a.jpg"], []).named(cell, "") == "new/a.jpg"


def test_another_number_is_no_misspelling():
    assert closest("Bold Captain 1", ["Bold Captain 2.jpg"]) is None


def test_a_later_upload_replaces_only_the_files_that_it_plainly_means():
    old = ["art/a.jpg", "art/A.png", "one/b.jpg", "two/b.jpg", "one/c.jpg"]
    assert superseded(old, ["a.webp", "b.jpg", "two/c.jpg"]) == ["art/a.jpg", "art/A.png"]
    assert superseded(old, ["two/B.png"]) == ["two/b.jpg"]
