"""However many pages poll, a process is asked at about the same rate."""

import heapq

import pytest

from fmsf_site.core.polling import LONGEST_INTERVAL, Timetable

RATE, OWN_INTERVAL = 50, 2


def intervals_in_the_last_minute(pages):
    """Let pages poll for three minutes, all starting at the same instant."""
    timetable, due, intervals = Timetable(RATE), [0.0] * pages, []
    while (now := due[0]) < 180:
        wait = max(OWN_INTERVAL, timetable.book(now))
        heapq.heapreplace(due, now + wait)
        if now >= 120:
            intervals.append(wait)
    return intervals


def test_a_few_pages_keep_their_own_pace():
    assert set(intervals_in_the_last_minute(90)) == {OWN_INTERVAL}


@pytest.mark.parametrize("pages", [200, 1000])
def test_a_crowd_shares_the_rate_evenly(pages):
    intervals = intervals_in_the_last_minute(pages)
    assert len(intervals) == pytest.approx(60 * RATE, rel=0.01)
    assert [min(intervals), max(intervals)] == pytest.approx([pages / RATE] * 2, rel=0.01)


def test_a_flood_delays_the_others_only_so_far_and_only_while_it_lasts():
    timetable = Timetable(RATE)
    assert max(timetable.book(0) for _ in range(10_000)) == LONGEST_INTERVAL
    assert timetable.backlog(LONGEST_INTERVAL) == 0
