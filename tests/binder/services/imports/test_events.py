from datetime import date, datetime
from functools import partial

import pytest
from django.core.management import CommandError

from binder.models.batches import Batch
from binder.models.events import Event
from binder.models.log import Deed
from binder.models.performers import Performer
from binder.services.imports.events import event_values, stored_events
from binder.services.imports.exports import events_sheet
from fmsf_site.demo.welcome_code import welcome_code
from tests.support.files import AWKWARD_NAMES, workbook

HEAD = "Name,Place,First day,Last day,Time zone,Performers\n"
SPRING = 'Spring Faire,Zoë\'s Green,2047-05-04,2047-05-05,America/Chicago,"Ann, Bo"\n'
HARVEST = "Harvest Fair,Town,2047-09-07,2047-09-08,,Cy\n"
SHEET = HEAD + SPRING + HARVEST


@pytest.fixture
def load(run_import):
    return partial(run_import, "import_events")


def stored():
    return [event_values(event) for event in stored_events()]


def cast():
    return stored()[0]["performers"]


def revisions():
    return dict(Event.objects.values_list("slug", "revision"))


def test_a_sheet_makes_events_and_performers_and_is_logged(load, run_import, settings):
    assert load(SHEET) == (2, 0)
    spring, harvest = stored_events()
    assert (spring.slug, spring.place) == ("spring-faire", "Zoë's Green")
    assert (spring.first_day, spring.last_day) == (date(2047, 5, 4), date(2047, 5, 5))
    assert (spring.time_zone, harvest.time_zone) == ("America/Chicago", settings.TIME_ZONE)
    assert cast() == ["Ann", "Bo"]
    assert spring.calendar_uid != harvest.calendar_uid
    assert "New performers: Ann; Bo; Cy." in run_import.notes
    assert "Events: Spring Faire, Harvest Fair" in Deed.objects.get(who="import_events").what


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET.encode("utf-16"),
        "Our season\n\nCAST;End date;Start Date (US);Venue;Timezone;Event\n"
        "ann & BO;5/5/47;Sat 5/4/47;Zoë's Green;central;Spring Faire\n;;;;;\n".encode("cp1252"),
        "Name\tDates\tPerformer 1\tPerformer 2\nSpring Faire\tMay 4-5, 2047\tBo\tAnn\n",
        workbook(
            ["Faire", "From", "To"],
            ["Spring Faire", date(2047, 5, 4), datetime.fromisoformat("2047-05-05T18:00")],
        ),
    ],
    ids=["utf-16", "untidy", "range", "workbook"],
)
def test_the_same_events_in_another_form_change_nothing(load, sheet):
    load(SHEET)
    before = stored(), revisions(), Deed.objects.count()
    assert load(sheet) == (0, 0)
    assert (stored(), revisions(), Deed.objects.count()) == before


def test_only_what_differs_is_changed(load):
    load(SHEET)
    Event.objects.update(website="https://example.org")
    assert load(SHEET.replace("Ann, Bo", "Ann").replace("05-05", "05-06")) == (0, 1)
    assert (cast(), stored()[0]["last_day"]) == (["Ann"], date(2047, 5, 6))
    assert stored()[0]["website"] == "https://example.org"
    assert revisions()["spring-faire"] > revisions()["harvest-fair"] == 0
    assert "Performers: Ann, Bo → Ann" in Deed.objects.get(kind="changed").what


def test_every_fault_is_named_at_once_and_nothing_is_saved(load):
    rows = [
        "A,,2047-05-04,,Mars/Olympus,",
        "",
        ",,2047-02-30,,CST,",
        f"B,#REF!,03/04/2047,,,{'x' * 41}",
        "Spring Faire,Zoë's Green,2047-05-04,2047-05-06,,",
    ]
    with pytest.raises(CommandError) as failure:
        load(HEAD + SPRING + "\n".join(rows))
    for cause in [
        'Row 3: "Mars/Olympus" is no known time zone',
        "Row 5: It has no name",
        'Row 5: The time zone "CST" can mean several. Write America/Chicago',
        'Row 5: "2047-02-30" is not a date',
        "Row 6: Place has a formula's error",
        "has 41 characters, and may have 40",
        "Row 6: 03/04/2047 can be read two ways",
        "--day-first (Day first: 3 April 2047) or --month-first",
        "Row 7: Row 2 is also Spring Faire, and differs",
    ]:
        assert cause in str(failure.value)
    assert not Event.objects.exists()
    assert not Performer.objects.exists()


@pytest.mark.parametrize(("flag", "month"), [("--day-first", 4), ("--month-first", 3)])
def test_a_flag_says_which_comes_first(load, flag, month):
    load("Name,First day\nA,03/04/2047", flag)
    assert Event.objects.get().last_day.month == month


def test_a_workbook_with_some_days_left_as_text_is_warned_of(load, run_import):
    load(workbook(["Name", "First day"], ["A", date(2047, 1, 5)], ["B", "13/05/2047"]))
    assert "swapped day and month" in run_import.notes


def test_a_missing_column_names_its_flag(load):
    sheet = "Name,Kick-off\nA,2047-05-04"
    with pytest.raises(CommandError, match='--column "First day=HEADING"'):
        load(sheet)
    assert load(sheet, "--column", "first day=Kick-off") == (1, 0)


def test_a_faire_has_several_weekends_and_years(load):
    later = SPRING.replace("05-04", "05-11").replace("05-05", "05-12")
    assert load(HEAD + SPRING + SPRING) == (1, 0)
    assert load(HEAD + later) == (1, 0)
    assert load(HEAD + later + SPRING + SPRING.replace("2047", "2048")) == (1, 0)
    slugs = [event["slug"] for event in stored()]
    assert slugs == ["spring-faire", "spring-faire-2047-05-11", "spring-faire-2048-05-04"]


def test_a_whole_list_moves_an_event_unless_told_that_it_is_new(load, run_import):
    load(SHEET)
    Batch.objects.create(event=stored_events()[0], valid_through=date(2047, 5, 5))
    assert load(SHEET.replace("2047-05", "2047-06")) == (0, 1)
    assert "Spring Faire has codes that work on certain days" in run_import.notes
    assert load(SHEET.replace("2047-05", "2047-07"), "--same-name=new") == (1, 0)
    assert load("Name,First day\nHarvest Fair,2047-10-05", "--same-name=change") == (0, 1)
    assert Event.objects.get(slug="harvest-fair").last_day == date(2047, 10, 6)


def test_the_export_corrects_a_name_and_a_date_together(load):
    load(SHEET)
    edited = events_sheet().replace(b"Spring Faire", b"Lent Fair").replace(b"2047-05", b"2049-03")
    assert load(edited) == (0, 1)
    assert Event.objects.get(slug="spring-faire").name == "Lent Fair"


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Ann, Bo, and Cy", ["Ann", "Bo", "Cy"]),
        ("Ann / Bo + Cy", ["Ann", "Bo", "Cy"]),
        ("Lee, Ann; Bo\nCy", ["Bo", "Cy", "Lee, Ann"]),
        ("Bo Lee, Jr., Ann", ["Ann", "Bo Lee, Jr."]),
        ("salt & pepper, Ann, ann", ["Ann", "Salt & Pepper"]),
        ('Bo "Blade" Lee, Sandy', ['Bo "Blade" Lee', "Sandy"]),
        ("N/A", []),
        ("Ann, Bo;", ["Ann", "Bo"]),
        ("Ann; Bo; and Cy", ["Ann", "Bo", "Cy"]),
        ("Ann; Di and Cy", ["Ann", "Cy", "Di"]),
        ("Cy, Di\nRock and Roll", ["Cy", "Di", "Rock and Roll"]),
        ("Di&Bo, R&B", ["Bo", "Di", "R&B"]),
        ("Di & Salt & Pepper; Ann", ["Ann", "Di", "Salt & Pepper"]),
    ],
)
def test_performers_are_separated_as_people_type_them(load, cell, names):
    for name in ["Salt & Pepper", "Di"]:
        Performer.objects.create(name=name)
    quoted = cell.replace('"', '""')
    load(f'Name,First day,Performers\nA,2047-05-04,"{quoted}"')
    assert cast() == names


def test_a_duo_brings_its_members_and_the_export_keeps_it_whole(load):
    for name in ["Ann", "Bo", "Ann&Bo"]:
        Performer.objects.create(name=name)
    load("Name,First day,Performers\nA,2047-05-04,Ann&Bo")
    assert cast() == ["Ann", "Ann&Bo", "Bo"]
    stored_events()[0].performers.set(Performer.objects.filter(name="Ann&Bo"))
    assert load(events_sheet()) == (0, 0)


def test_a_performer_who_is_spelt_nearly_like_another_is_pointed_out(load, run_import):
    Performer.objects.create(name="Zoë Müller")
    load("Name,First day,Performers\nA,2047-05-04,Zoe Muller; Tom Baker; Tom Bakr; Ann")
    assert "Zoe Muller is a new performer, spelt nearly like Zoë Müller." in run_import.notes
    assert "Tom Bakr is a new performer, spelt nearly like Tom Baker." in run_import.notes
    assert run_import.notes.count("spelt nearly") == 2


def test_an_event_that_gets_the_sites_time_zone_is_pointed_out(load, run_import, settings):
    load(SHEET)
    assert "Row 3 has no time zone" in run_import.notes
    assert f"midnight in {settings.TIME_ZONE}." in run_import.notes
    load(SHEET)
    assert "time zone" not in run_import.notes
    load("Name,First day\nA,2047-01-05\nB,2047-01-12\nSpring Faire,2047-05-04")
    assert "Row 2 and 1 more have no time zone" in run_import.notes


def test_only_a_web_address_is_a_website(load):
    with pytest.raises(CommandError, match=r"Row 2: .* no http or https link"):
        load("Name,First day,Website\nA,2047-05-04,javascript:alert(1)")
    load("Name,First day,Website\nA,2047-05-04,example.org")
    assert Event.objects.get().website == "https://example.org"


@pytest.mark.both_databases
def test_the_export_imports_again_here_and_on_an_empty_site(load):
    welcome_code(create=True)
    names = [*(it for it in AWKWARD_NAMES if "\n" not in it), "Lee, Ann", "TBD", '"Q"', "Total War"]
    for number, name in enumerate(names):
        day = date(2047, 5, number + 1)
        fields = {"first_day": day, "last_day": day, "is_public": number % 2, "has_show": False}
        event = Event.objects.create(name=name, slug=f"e{number}", place=name, **fields)
        event.performers.add(Performer.objects.create(name=name))
    stored_events()[0].performers.set(Performer.objects.all())
    before, sheet = stored(), events_sheet()
    assert b"'=1+1" in sheet
    assert b"Opening Day" not in sheet
    assert load(sheet) == (0, 0)
    Event.objects.exclude(slug="welcome").delete()
    Performer.objects.all().delete()
    assert load(sheet) == (len(names), 0)
    assert stored() == before
