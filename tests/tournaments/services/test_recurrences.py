"""Copies, and tournaments that recur."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from binder.models.cards import Character
from fmsf_site.celery import app
from tests.support.organizer_forms import ADMIN, send, settings_of
from tests.support.races import at_once
from tournaments import tasks
from tournaments.models.prizes import PrizeCard
from tournaments.models.tournaments import Recurrence, Tournament
from tournaments.services import advance, recurrences

pytestmark = pytest.mark.usefixtures("in_2030")

ZONE = "America/New_York"


@pytest.fixture
def card(db):
    return PrizeCard.objects.create(card=Character.objects.create(name="Queen", slug="queen")).card


@pytest.fixture
def series(organizer_client):
    def begin(start="2030-01-05T19:00", every="week"):
        send(
            organizer_client,
            ADMIN + "add/?preset=tent",
            starts_at=start,
            time_zone=ZONE,
            repeat=every,
        )
        return latest()

    return begin


def latest():
    return Tournament.objects.latest("pk")


def local_start(cup):
    return f"{cup.starts_at.astimezone(ZoneInfo(ZONE)):%m-%d %H:%M %Z}"


def test_a_copy_has_the_settings_prizes_and_organizers_and_no_past(
    organizer_client, own_cup, make_organizer, card
):
    settings = {"system": "swiss", "online": False, "tiebreaks": ["omw"], "points": {"win": 4}}
    cup = own_cup(2, started=True, **settings)
    cup.organizers.add(make_organizer("Hal"))
    cup.prizes.create(card=card, to_place=3)
    send(organizer_client, f"{ADMIN}add/?copy={cup.pk}", starts_at="2030-02-01T10:00")
    copy = latest()
    assert {name: getattr(copy, name) for name in settings} == settings
    assert (copy.slug, copy.status, copy.record, copy.entrants.count()) == (
        "cup",
        "registering",
        {},
        0,
    )
    assert set(map(str, copy.organizers.all())) == {"Olive", "Hal"}
    assert str(copy.prizes.get()) == "The top 3: Queen"


def test_an_organizer_offers_a_prize_as_the_tournament_is_made(organizer_client, card):
    prize = {"prizes-TOTAL_FORMS": 1, "prizes-0-card": card.pk, "prizes-0-from_place": 1}
    send(organizer_client, ADMIN + "add/?preset=tent", starts_at="2030-02-01T10:00", **prize)
    assert latest().prizes.get().card == card


@pytest.mark.both_databases
@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "every", "following"),
    [
        ("2030-03-02T19:00", "week", ["03-09 19:00 EST", "03-16 19:00 EDT"]),
        ("2030-10-26T19:00", "fortnight", ["11-09 19:00 EST", "11-23 19:00 EST"]),
        ("2030-01-31T19:00", "month", ["02-28 19:00 EST", "03-31 19:00 EDT"]),
        ("2030-11-09T19:00", "month-by-weekday", ["12-14 19:00 EST", "01-11 19:00 EST"]),
        ("2030-03-30T19:00", "month-by-weekday", ["04-27 19:00 EDT", "05-25 19:00 EDT"]),
        ("2030-03-03T02:30", "week", ["03-10 03:30 EDT", "03-17 02:30 EDT"]),
        ("2030-10-27T01:30", "week", ["11-03 01:30 EDT", "11-10 01:30 EST"]),
    ],
)
def test_a_series_keeps_its_local_time(organizer_client, series, clock, start, every, following):
    series(start, every)
    for expected in following:
        clock.now = latest().starts_at
        tasks.continue_series()
        assert send(organizer_client, settings_of(latest()), cap="8").status_code == 302
        assert local_start(latest()) == expected


def test_the_next_is_made_once_when_this_one_starts(series, clock, card, organizer, settings):
    first = series()
    first.prizes.create(card=card)
    for moment, count in [(clock.now, 1), (first.starts_at, 2), (first.starts_at, 2)]:
        clock.now = moment
        tasks.continue_series()
        assert Tournament.objects.count() == count
    second = latest()
    assert (second.slug, second.online) == ("paper-event-in-a-tent-2030-01-12", False)
    assert (second.prizes.get().card, second.organizers.get()) == (card, organizer)
    assert tasks.continue_series.name in settings.CELERY_BEAT_SCHEDULE.keys() & app.tasks.keys()


@pytest.mark.django_db(transaction=True)
def test_sweeps_that_fire_together_make_one(make_cup, clock):
    recurrences.set_recurrence(tournament=make_cup(0, started=False), every="week")
    clock.tick(60)
    assert at_once(*[tasks.continue_series] * 4) == [None] * 4
    assert (Tournament.objects.count(), Recurrence.objects.get().tournament) == (2, latest())


def test_a_series_that_fails_holds_up_no_other(make_cup, clock, caplog):
    broken, sound = make_cup(0, started=False), make_cup(0, started=False)
    for cup in (broken, sound):
        recurrences.set_recurrence(tournament=cup, every="week")
    Tournament.objects.filter(pk=broken.pk).update(time_zone="Nowhere/Now")
    clock.tick(60)
    tasks.continue_series()
    assert (Tournament.objects.count(), recurrences.due().get().tournament) == (3, broken)
    assert f"tournament {broken.pk} could not go on" in caplog.text


def test_an_early_start_does_not_move_the_series(series):
    first = series()
    for name in "AB":
        first.entrants.create(name=name)
    advance.start_now(tournament_id=first.pk)
    tasks.continue_series()
    assert local_start(latest()) == "01-12 19:00 EST"


def test_weeks_in_which_the_site_was_down_are_left_out(series, clock):
    series()
    clock.now = datetime(2030, 2, 1, tzinfo=UTC)
    tasks.continue_series()
    assert (Tournament.objects.count(), local_start(latest())) == (2, "02-02 19:00 EST")


def test_it_follows_a_new_start_and_can_be_stopped(organizer_client, series, clock):
    send(organizer_client, settings_of(series()), starts_at="2030-01-06T10:00")
    clock.now = latest().starts_at
    tasks.continue_series()
    assert local_start(latest()) == "01-13 10:00 EST"
    send(organizer_client, settings_of(latest()), repeat="")
    clock.now = latest().starts_at
    tasks.continue_series()
    assert Tournament.objects.count() == 2


def test_a_form_left_open_does_not_begin_a_second_series(organizer_client, series, clock):
    first = series()
    clock.now = first.starts_at
    tasks.continue_series()
    send(organizer_client, settings_of(first), repeat="week")
    assert Recurrence.objects.get().tournament != first
