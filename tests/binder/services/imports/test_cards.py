import io
import zipfile
from functools import partial

import pytest
from django.core.management import CommandError, call_command

from binder.models.cards import Character
from binder.models.performers import Performer
from binder.models.pictures import Picture
from binder.models.sets import CardSet, FinishedSet
from binder.services.imports.cards import CardImport, card_values, stored_cards
from binder.services.imports.exports import cards_zip
from binder.services.imports.picture_sources import PictureFiles
from fmsf_site.core.spreadsheets.import_choices import Reading
from tests.support.files import AWKWARD_NAMES, picture, workbook, zipped
from tests.support.races import at_once

SHEET = """Name,Kind,Performer,Text,Set,Number,Rarity,Credit
Bold Captain,Fighter,Ann,"Shout, then
draw.",First,7,Rare,Bo
Zoë,support,ann,,first,8,,
"""
ABILITY = {"trigger": "pressed", "effect": "steady"}
RED, BLUE = picture(), picture("PNG", colour="blue")


@pytest.fixture
def load(run_import):
    return partial(run_import, "import_cards")


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, content in files.items():
            (tmp_path / "art" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "art" / name).write_bytes(content)
        return f"--pictures={tmp_path / 'art'}"

    return write


def stored(key=None):
    return [card_values(card)[key] if key else card_values(card) for card in stored_cards()]


def test_a_sheet_and_its_pictures_make_whole_cards_once(load, run_import, folder):
    art = folder({"scans/BOLD_captain.JPG": RED, "zoe\u0308.png": BLUE, "back.jpg": b""})
    assert load(SHEET, art) == (2, 0)
    captain, zoe = stored_cards()
    assert (captain.slug, captain.printed_text) == ("bold-captain", "Shout, then\ndraw.")
    assert (captain.number, captain.rarity, captain.credit) == ("7", "Rare", "Bo")
    assert (zoe.kind, zoe.performer, zoe.card_set) == ("support", "Ann", captain.card_set)
    assert captain.is_whole
    assert zoe.is_whole
    assert captain.picture_id != zoe.picture_id
    assert Performer.objects.get().slug == "ann"
    assert "No card uses back.jpg" in run_import.notes

    Character.objects.filter(pk=zoe.pk).update(whole_card=False, ability=ABILITY)
    before = stored()
    assert load(SHEET, art) == load(SHEET) == (0, 0)
    assert stored() == before
    assert load(SHEET, folder({"zoe\u0308.png": RED})) == (0, 1)
    assert stored()[1] == before[1] | {"picture": captain.picture_id, "whole_card": True}


def test_an_absent_column_is_left_alone_and_an_empty_cell_clears(load):
    load(SHEET)
    before = stored()
    rows = [["Our cards"], [], ["#", "Card type", "CARD", "Rarity"], [7.0, "F", "Bold Captain"]]
    assert load(workbook(*rows)) == (0, 1)
    assert stored() == [before[0] | {"rarity": ""}, before[1]]


def test_every_fault_is_named_at_once_and_nothing_is_saved(load, folder):
    sheet = f"""Name,Kind,Picture,Set,Number
Good,Fighter,,New,
Wizard,Mage,,,
Lunge,Fencing,,,
Lost,Fighter,good.png,,
Twin,Fighter,,,
Torn,Fighter,,,25-Jul
Duchess Anne,Fighter,,Starter set,
{"x" * 61},,,,
Good,Support,,New,
Sneak,Fighter,../sheet,,
"""
    files = {"good.jpg": RED, "twin.jpg": RED, "Twin.png": BLUE, "torn.jpg": RED[:99]}
    with pytest.raises(CommandError) as failure:
        load(sheet, folder(files | {"Duchess Ann.jpg": RED}))
    for cause in [
        'Row 3: "Mage" is an unknown kind. Write Fighter or Support.',
        'Row 4: "Fencing" is an unknown kind',
        'Row 5: The picture "good.png" is missing. Did you mean good.jpg?',
        "Row 6: Several pictures could be Twin: Twin.png, twin.jpg",
        'Row 7: The number "25-Jul" is a date',
        "Row 7: torn.jpg: That is not a whole",
        'Row 8: "Starter set" is the set of the site\'s own cards',
        "Row 8: Its picture is missing, but Duchess Ann.jpg is spelt nearly like it",
        "Row 9: Name has 61 characters",
        "Row 9: Kind is empty",
        "Row 10: Row 2 is also Good, and differs",
        'Row 11: The picture "../sheet" is missing',
    ]:
        assert cause in str(failure.value)
    assert (stored(), Picture.objects.count(), CardSet.objects.count()) == ([], 0, 1)


def test_a_workbooks_error_is_not_read_as_an_empty_cell(load):
    with pytest.raises(CommandError, match="Row 2: Text has a formula's error, #REF!"):
        load(workbook(["Name", "Kind", "Text"], ["A", "Fighter", "#REF!"]))


def test_a_missing_file_or_folder_gets_a_plain_message(load, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nowhere"):
        call_command("import_cards", str(tmp_path / "nowhere.csv"))
    with pytest.raises(CommandError, match=r"Cannot read .*nowhere"):
        load(SHEET, f"--pictures={tmp_path / 'nowhere'}")
    with pytest.raises(CommandError, match="no pictures were given"):
        load("Name,Kind,Picture\nA,Fighter,a.jpg")


def test_a_corrected_sheet_needs_no_pictures_again(load, run_import, tmp_path):
    (art := tmp_path / "art.zip").write_bytes(zipped({"IMG_1.jpg": RED}))
    sheet = "Name,Kind,Picture\nA,Fighter,IMG_1.jpg"
    load(sheet, f"--pictures={art}")
    before = stored("picture")
    assert load(sheet.replace("Fighter", "Support")) == (0, 1)
    assert stored("picture") == before
    assert "the cards keep the ones that they have" in run_import.notes
    with pytest.raises(CommandError, match=r"Row 2: .*IMG_2.jpg. is missing"):
        load(sheet.replace("IMG_1", "IMG_2"), f"--pictures={art}")


def test_a_card_may_have_no_picture_or_only_part_of_one(load, run_import, tmp_path):
    (art := tmp_path / "art.zip").write_bytes(zipped({"a.jpg": RED}))
    load("Name,Kind,Whole card\nA,Fighter,no\nB,Fighter,", f"--pictures={art}")
    assert [bool(digest) for digest in stored("picture")] == [True, False]
    assert stored("whole_card") == [False, False]
    assert "No picture was found for B (row 3)" in run_import.notes
    assert load("Name,Kind,Picture\nA,Fighter,none") == (0, 1)
    assert stored("picture") == ["", ""]


def test_a_starter_or_fencing_card_is_never_overwritten(load, make_card):
    make_card("lunge", kind="fencing")
    others = Character.objects.filter(pk__in=list(Character.objects.values_list("pk", flat=True)))
    before = list(others.values())
    assert load("Name,Kind\nCaptain Marigold,Support\nLunge,Fighter") == (2, 0)
    with pytest.raises(CommandError, match="Row 2: Its Slug is that of a built-in card"):
        load("Name,Kind,Slug\nMine,Support,starter-captain")
    assert list(others.values()) == before


def test_one_name_may_be_in_two_sets(load, run_import):
    assert load("Name,Kind,Set\nAce,Fighter,First") == (1, 0)
    assert load("Name,Kind,Set\nAce,Support,Second") == (1, 0)
    assert "The site's Ace in First stays" in run_import.notes
    assert load("Name,Kind,Set\nAce,Support,Second\nAce,Support,First") == (0, 1)
    assert stored("slug") == ["ace", "ace-2"]
    with pytest.raises(CommandError, match="Row 2: The site has 2 called Ace"):
        load("Name,Kind\nAce,Fighter")


def test_a_new_name_at_a_known_number_is_pointed_out(load, run_import):
    load(SHEET)
    assert load(SHEET.replace("Zoë", "Chloë")) == (1, 0)
    assert "Row 3 is added as a new card, though Zoë has its number" in run_import.notes


def test_a_list_of_the_whole_set_moves_a_card_and_so_finishes_the_set(
    load, user, win, django_capture_on_commit_callbacks
):
    load(SHEET)
    win(user, stored_cards()[0])
    with django_capture_on_commit_callbacks(execute=True):
        assert load(SHEET.replace("first", "Promos")) == (0, 1)
    assert FinishedSet.objects.get(user=user).card_set.name == "First"


def test_the_export_renames_cards_with_or_without_its_pictures(load, folder):
    load(SHEET, folder({"Zoë.jpg": RED}))
    before = stored()
    sheet = zipfile.ZipFile(io.BytesIO(cards_zip())).read("cards.csv").decode()
    assert load(sheet.replace("Zoë", "Chloë")) == (0, 1)
    assert stored() == [before[0], before[1] | {"name": "Chloë"}]
    with pytest.raises(CommandError, match="same Slug as row 3"):
        load(sheet + sheet.splitlines()[-1].replace("Zoë", "Copy"))


@pytest.mark.both_databases
def test_the_export_imports_again_here_and_on_an_empty_site(load, folder, make_card):
    load(SHEET, folder({"Zoë.jpg": RED}))
    Character.objects.filter(slug="zoe").update(printed_text="From\r\na form")
    for number, name in enumerate([*AWKWARD_NAMES, "Zoë", "Total Chaos"]):
        line = " ".join(name.split())
        texts = {"printed_text": name, "motto": line, "performer": line, "number": "07/25"}
        make_card(f"c{number}", name=line, ability=ABILITY, colour="blue", **texts)
    before, export = stored(), cards_zip()
    assert load(export) == (0, 0)
    Character.objects.filter(is_starter=False).delete()
    Picture.objects.all().delete()
    assert load(export) == (len(before), 0)
    assert load(export) == (0, 0)
    before[1] |= {"printed_text": "From\na form", "picture": Picture.objects.get().digest}
    assert stored() == before


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_two_imports_at_once_add_each_card_once():
    imports = [CardImport(SHEET.encode(), Reading(), PictureFiles([])) for _ in range(2)]
    plans = at_once(*(partial(it.save, user_id=None, who="test") for it in imports))
    assert sorted(len(plan.added) for plan in plans) == [0, 2]
    assert stored("name") == ["Bold Captain", "Zoë"]
