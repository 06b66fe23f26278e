from datetime import UTC, datetime

import pytest

from tests.support.organizer_forms import ADMIN, as_shown, logged, send, settings_of
from tests.support.tournament_play import favourite_wins, open_tables, play_out, record_of
from tournaments.admin.fieldsets import SETTINGS
from tournaments.admin.presets import PRESETS
from tournaments.models.tournaments import Tournament
from tournaments.presenters.estimates import estimate
from tournaments.services import advance

pytestmark = pytest.mark.usefixtures("in_2030")

ADD = ADMIN + "add/"
START = {"name": "Cup", "starts_at": "2030-07-04T15:00", "time_zone": "America/New_York"}
SWISS_AND_CUT = {"system": "swiss", "planned_rounds": 2, "cut": "single", "cut_size": 2}


@pytest.mark.slow
@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_and_a_start_make_an_event_that_can_start(organizer_client, organizer, key):
    send(organizer_client, f"{ADD}?preset={key}", starts_at=START["starts_at"])
    cup = organizer.organized.get()
    assert cup.name == PRESETS[key].title
    assert {name: getattr(cup, name) for name in PRESETS[key].settings} == PRESETS[key].settings
    for number in range(5):
        cup.entrants.create(name=f"Walker {number}", checked_in_at=cup.starts_at)
    advance.start_now(tournament_id=cup.pk)
    assert open_tables(cup)


def test_every_setting_is_offered_and_kept(organizer_client):
    editable = {field.name for field in Tournament._meta.concrete_fields if field.editable}
    assert editable - set(SETTINGS) == {"id", "points"}
    settings = SWISS_AND_CUT | {"best_of": 3, "third_place": True, "online": False, "cap": 12}
    settings |= {"unattended": False, "clock": 90, "increment": 2, "table_size": 3}
    typed = {"win": "1", "draw": "0.5", "bye": "1", "tiebreaks_0": "scored", "tiebreaks_2": "omw"}
    send(organizer_client, ADD, **START, **settings, **typed)
    saved = Tournament.objects.values().get()
    assert {name: saved[name] for name in settings} == settings
    assert saved["points"] == {"win": 1, "draw": 0.5, "bye": 1}
    assert saved["tiebreaks"] == ["scored", "omw"]

    cup, before = Tournament.objects.get(), logged()
    assert send(organizer_client, settings_of(cup)).status_code == 302
    assert organizer_client.post(settings_of(cup), START | {"rated": "on"}).status_code == 302
    assert Tournament.objects.values().get() | {"version": 0} == saved | {"version": 0}
    assert logged() == before


def test_the_first_form_still_makes_an_online_event_that_runs_itself(admin_client):
    admin_client.post(ADD, START | {"slug": "cup", "game": "fmsf", "system": "single"})
    cup = Tournament.objects.get()
    assert (cup.online, cup.unattended, cup.points, cup.minutes_to_arrive) == (True, True, {}, 10)


@pytest.mark.slow
def test_each_gets_a_link_of_its_own(organizer_client):
    for name in ["Cup", "Cup", "杯", "x" * 100, "x" * 100]:
        send(organizer_client, ADD, **START | {"name": name})
    slugs = Tournament.objects.order_by("pk").values_list("slug", flat=True)
    assert list(slugs) == ["cup", "cup-2", "tournament", "x" * 44, "x" * 44 + "-2"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"table_size": "4"}, "Only a Swiss"),
        ({"system": "swiss", "game": "fencing", "table_size": "3"}, "not for 3 at a table"),
        ({"cut": "single"}, "a bracket already"),
        ({"system": "swiss", "best_of": "3"}, "Only a bracket"),
        ({"system": "double", "third_place": "True"}, "Only single elimination"),
        ({"system": "swiss", "cap": "4", "planned_rounds": "4"}, "3 rounds with no rematch"),
        ({"system": "pool", "cut": "single", "cut_size": "8", "cap": "6"}, "8 cannot go through"),
        ({"system": "round-robin", "cap": "500"}, "at most 200 entrants"),
        ({"system": "pool", "pool_size": "2"}, "greater than or equal to 3"),
        ({"draw": "4"}, "with a draw between them"),
        ({"win": "1"}, "A bye cannot earn more"),
        ({"win": "NaN"}, "Enter a number"),
        ({"tiebreaks_0": "omw", "tiebreaks_1": "omw"}, "is there twice"),
        ({"increment": "3"}, "Without a clock"),
        ({"clock": "2"}, "at least 5 seconds"),
        ({"cap": "9" * 30}, "less than or equal to 4096"),
        ({"game": "fencing", "characters": "starter"}, "without Characters"),
        ({"starts_at": "2030-03-10T02:30"}, "The clocks go forward that night, and skip 02:30"),
        ({"starts_at": "2030-11-03T01:30"}, "01:30 comes twice"),
    ],
)
@pytest.mark.slow
def test_an_impossible_set_up_is_refused_and_the_form_keeps_it(organizer_client, typed, reason):
    page = send(organizer_client, ADD, **START | typed)
    assert reason in page.text
    assert as_shown(page).items() >= (START | typed).items()
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("typed", "moment"),
    [("2030-03-10T03:30", (2030, 3, 10, 7, 30)), ("2030-11-03T02:30", (2030, 11, 3, 7, 30))],
)
def test_on_the_night_that_the_clocks_change_it_starts_as_announced(
    organizer_client, clock, typed, moment
):
    send(organizer_client, ADD, **START | {"starts_at": typed})
    cup = Tournament.objects.get()
    for name in "AB":
        cup.entrants.create(name=name)
    clock.now = datetime(*moment, tzinfo=UTC)
    for seconds, status in [(-1, "registering"), (1, "running")]:
        clock.tick(seconds)
        advance.advance(tournament_id=cup.pk)
        assert Tournament.objects.get().status == status


@pytest.mark.parametrize(
    ("fields", "turnout", "rounds", "length"),
    [
        ({}, 16, (4, 0), "40 minutes"),
        ({"best_of": 3, "cap": 4}, 16, (2, 0), "1 hour"),
        ({"system": "swiss", "cut": "single", "cut_size": 8}, 32, (5, 3), "1 hour 20 minutes"),
        ({"system": "swiss", "table_size": 4}, 16, (3, 0), "42 minutes"),
        ({"system": "pool", "game": "fencing", "cut": "single"}, 12, (5, 4), "2 hours 15 minutes"),
    ],
)
def test_the_estimate_counts_the_rounds_of_both_stages(fields, turnout, rounds, length):
    likely = estimate(Tournament(**fields), turnout)
    assert ((likely.rounds, likely.cut_rounds), likely.length) == (rounds, length)


def test_the_estimate_follows_the_form_and_saves_nothing(organizer_client):
    form = as_shown(page := organizer_client.get(ADD + "?preset=tent"))
    assert "With 16 players: <b>4 rounds" in page.text
    answer = organizer_client.post(
        ADMIN + "estimate/", form | {"turnout": 40, "planned_rounds": 3}
    ).text
    assert ("<b>3 rounds" in answer, "6 Swiss rounds would suit" in answer) == (True, True)
    assert (
        "Only a bracket" in organizer_client.post(ADMIN + "estimate/", form | {"best_of": 3}).text
    )
    assert not Tournament.objects.exists()


def test_changes_go_into_the_log(organizer_client):
    send(organizer_client, ADD, **START)
    cup = Tournament.objects.get()
    send(organizer_client, settings_of(cup), cap="8")
    organizer_client.post(f"{ADMIN}{cup.pk}/delete/", {"post": "yes"})
    assert logged().count("Olive: tournament “Cup”") == 3
    assert "Most players: nothing → 8" in logged()


class TestAfterTheStart:
    @pytest.fixture
    def cup(self, own_cup):
        return own_cup(6, started=True, online=False, **SWISS_AND_CUT)

    def test_a_form_from_before_it_changes_no_fixed_setting(self, organizer_client, own_cup):
        cup = own_cup(4, system="swiss")
        form = as_shown(organizer_client.get(settings_of(cup))) | {
            "system": "double",
            "win": 9,
            "name": "New",
        }
        advance.start_now(tournament_id=cup.pk)
        record = record_of(cup)
        assert (
            "started meanwhile" in organizer_client.post(settings_of(cup), form, follow=True).text
        )
        cup.refresh_from_db()
        assert (cup.name, cup.system, cup.points, record_of(cup)) == ("New", "swiss", {}, record)

    def test_saving_does_not_fix_the_rounds_of_a_small_turnout_for_its_copies(
        self, organizer_client, own_cup
    ):
        cup = own_cup(2, started=True, system="swiss", online=False)
        send(organizer_client, settings_of(cup), name="New")
        assert Tournament.objects.values_list("name", "planned_rounds").get() == ("New", None)

    def test_rounds_tie_breaks_and_the_cut_reach_the_record(self, organizer_client, cup):
        send(
            organizer_client, settings_of(cup), planned_rounds=3, cut_size=4, tiebreaks_0="buchholz"
        )
        record = record_of(play_out(cup))
        assert (len(record.rounds), record.tiebreaks) == (3, ("buchholz",))
        assert len(record.cut.bracket.entrants) == 4
        assert "Swiss rounds: 2 → 3" in logged()

    @pytest.mark.slow
    @pytest.mark.parametrize(
        ("typed", "reason"),
        [
            ({"planned_rounds": "1"}, "Round 2 has begun"),
            ({"planned_rounds": "6"}, "5 rounds with no rematch"),
            ({"cut_size": "7"}, "there are 6"),
        ],
    )
    def test_what_no_longer_fits_is_refused(self, organizer_client, cup, typed, reason):
        for table in open_tables(cup):
            favourite_wins(table)
        record, page = record_of(cup), send(organizer_client, settings_of(cup), **typed)
        assert (reason in page.text, as_shown(page).items() >= typed.items()) == (True, True)
        assert record_of(cup) == record

    def test_they_are_fixed_once_the_cut_is_made(self, organizer_client, cup):
        while not (table := open_tables(cup)[0]).in_cut:
            favourite_wins(table)
        record = record_of(cup)
        send(
            organizer_client, settings_of(cup), planned_rounds=3, cut_size=4, tiebreaks_0="buchholz"
        )
        assert record_of(cup) == record

    def test_left_to_run_itself_it_goes_on_at_once(self, organizer_client, cup):
        send(organizer_client, settings_of(cup), unattended=False)
        for table in open_tables(cup):
            favourite_wins(table)
        assert open_tables(cup) == []
        send(organizer_client, settings_of(cup), unattended=True)
        assert len(open_tables(cup)) == 3
