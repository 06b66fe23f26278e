"""The figures on the owner's first page."""

from datetime import date

import pytest

from binder.models.batches import Batch, Code
from binder.models.performers import Performer
from binder.presenters.weekend_report import MIXED, NO_PERFORMER, weekend_report
from binder.services import booth, performer_booths
from binder.services.batches import mint_batch
from binder.services.redemptions import redeem
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.demo.welcome_code import welcome_code
from fmsf_site.userdata.deletion import delete_account
from fmsf_site.userdata.guest_expiry import delete_idle_guests
from fmsf_site.userdata.guest_merge import merge_guest
from tests.support.seasons import card_of, utc, weekend

pytestmark = pytest.mark.both_databases


@pytest.fixture
def captain(db, clock):
    clock.now = utc(10, 20)
    return card_of("Red", "captain")


@pytest.fixture
def oak(captain):
    return weekend("oak", 0, performers=["Red"])


@pytest.fixture
def elm(oak):
    """The weekend after Oak. The clock stands on its Saturday."""
    return weekend("elm", 1, performers=["Red"])


def slips(event, *cards, count=1, uses=1):
    batch = mint_batch(event=event, characters=list(cards), count=count, uses=uses)
    return list(batch.codes.order_by("pk"))


def booth_code(event):
    batch = performer_booths.booth_batch(performer=Performer.objects.get(name="Red"), event=event)
    return booth.upcoming_codes(batch=batch)[0]


def use(fan, *codes):
    for code in codes:
        redeem(user_id=fan.pk, typed=code.text)


def numbers(figures):
    """Slips redeemed and printed, scans, new fans, and fans who came back."""
    fans = len(figures.new_fans), len(figures.returning_fans)
    return (figures.redeemed, figures.printed, figures.scans, *fans)


def test_slips_scans_and_fans_by_performer(oak, elm, captain, make_user):
    duchess, dragon = card_of("Blue", "duchess"), card_of("", "dragon")
    regular, newcomer, passer_by = (make_user() for _ in range(3))
    use(regular, *slips(oak, captain))
    red, blue = slips(elm, captain, count=5), slips(elm, duchess, count=3)
    use(regular, red[0], *slips(elm, captain, duchess, dragon))
    use(newcomer, red[1], red[2], blue[0], booth_code(elm))
    use(passer_by, booth_code(elm))
    slips(elm, dragon, count=2)
    report = weekend_report()
    [entry] = report.events
    assert [(name, numbers(figures)) for name, figures in entry.by_performer] == [
        ("Blue", (1, 3, 0, 1, 0)),
        ("Red", (3, 5, 2, 2, 1)),
        (NO_PERFORMER, (0, 2, 0, 0, 0)),
        (MIXED, (1, 1, 0, 0, 1)),
    ]
    assert numbers(entry.figures) == numbers(report.total) == (5, 11, 2, 2, 1)


def test_a_shared_code_is_one_slip_and_withdrawn_ones_count_only_if_used(elm, captain, make_user):
    [shared] = slips(elm, captain, uses=5)
    use(make_user(), shared), use(make_user(), shared)
    lost, some = slips(elm, captain, count=10), slips(elm, captain, count=3)
    use(make_user(), lost[0], some[0])
    Batch.objects.filter(pk=lost[0].batch_id).update(revoked=True)
    Code.objects.filter(pk__in=[some[0].pk, some[1].pk]).update(revoked=True)
    assert numbers(weekend_report().total) == (3, 4, 0, 3, 0)


def test_a_fan_at_two_events_of_one_weekend_is_one_new_fan(elm, captain, user):
    fete = weekend("fete", first_day=date(2031, 5, 9), last_day=date(2031, 5, 9))
    use(user, *slips(fete, captain), *slips(elm, captain))
    report = weekend_report()
    assert [(str(it.event), it.is_on, numbers(it.figures)) for it in report.events] == [
        ("Fete", False, (1, 1, 0, 1, 0)),
        ("Elm", True, (1, 1, 0, 1, 0)),
    ]
    assert numbers(report.total) == (2, 2, 0, 1, 0)


def test_the_welcome_code_is_neither_a_weekend_nor_an_earlier_visit(captain, user):
    use(user, welcome_code(create=True))
    assert weekend_report() is None
    use(user, *slips(weekend("elm", 1), captain))
    assert numbers(weekend_report().total) == (1, 1, 0, 1, 0)


def test_a_guest_who_signs_in_turns_out_to_have_come_back(oak, elm, captain, user):
    guest = make_guest()
    use(user, *slips(oak, captain), booth_code(elm))
    use(guest, *slips(elm, captain), booth_code(elm))
    assert numbers(weekend_report().total) == (1, 1, 2, 1, 1)
    merge_guest(guest_id=guest.pk, user_id=user.pk)
    assert numbers(weekend_report().total) == (1, 1, 2, 0, 1)


def test_a_deleted_accounts_slip_stays_redeemed_and_a_deleted_guests_does_not(
    elm, captain, user, clock
):
    first, second = slips(elm, captain, count=2)
    use(user, first), use(make_guest(), second)
    delete_account(user_id=user.pk, by=user.pk)
    assert numbers(weekend_report().total) == (2, 2, 0, 1, 0)
    clock.tick(500 * 24 * 60 * 60)
    delete_idle_guests()
    assert numbers(weekend_report().total) == (1, 2, 0, 0, 0)


def test_the_weekend_changes_when_the_next_event_begins_in_its_zone(oak, elm, clock):
    seen = []
    for clock.now in [utc(3, 6, 59), utc(3, 7), utc(10, 6, 59), utc(10, 7), utc(30, 0)]:
        report = weekend_report()
        seen.append(report and [(str(it.event), it.is_on) for it in report.events])
    assert seen == [None, [("Oak", True)], [("Oak", False)], [("Elm", True)], [("Elm", False)]]


def test_an_earlier_weekend_keeps_its_own_figures(oak, elm, captain, user):
    use(user, *slips(elm, captain), *slips(oak, captain))
    latest = weekend_report()
    before = weekend_report(latest.earlier)
    assert (numbers(latest.total), numbers(before.total)) == ((1, 1, 0, 0, 1), (1, 1, 0, 1, 0))
    assert before.earlier is None


def test_the_queries_do_not_grow(elm, captain, make_user, django_assert_num_queries):
    for number in range(3):
        use(make_user(), *slips(weekend(f"fete{number}", 1), captain, count=2))
    with django_assert_num_queries(7):
        assert numbers(weekend_report().total) == (6, 6, 0, 3, 0)
