"""However many pages poll, a process is asked at about the same rate."""

import heapq
import time

import pytest
from django.http import HttpResponse

from fmsf_site.core import polling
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


@pytest.mark.parametrize(
    ("query", "rate", "queued_for", "served"),
    [
        ("showing=x", 0.1, 1, 2),
        ("showing=x", 0.1, 0, 8),
        ("showing=x", 1000, 1, 8),
        ("", 0.1, 1, 8),
    ],
    ids=["a crowd's queued polls", "with no queue", "with no crowd", "whole pages"],
)
def test_only_a_crowds_polls_give_way_and_never_all(
    rf, monkeypatch, query, rate, queued_for, served
):
    monkeypatch.setattr(polling, "_timetable", timetable := Timetable(rate))
    timetable.book(time.monotonic())
    view, statuses = polling.paced(lambda request: HttpResponse("News")), []
    for _ in range(8):
        request = rf.get(f"/?{query}")
        request.scope = {"queued_at": time.monotonic() - queued_for}
        statuses.append(view(request).status_code)
    assert sorted(statuses) == [200] * served + [204] * (8 - served)


def test_a_session_never_gives_way(rf, monkeypatch):
    monkeypatch.setattr(polling, "_timetable", timetable := Timetable(0.1))
    timetable.book(time.monotonic())
    view = polling.paced(lambda request: HttpResponse("News"))
    request = rf.get("/?showing=x", headers={"Cookie": "sessionid=robin"})
    request.scope = {"queued_at": time.monotonic() - 1}
    assert [view(request).status_code for _ in range(4)] == [200] * 4


@pytest.mark.parametrize(
    ("rate", "queued_for", "is_full"), [(0.5, 1, 1), (0.5, 0, 0), (1000, 1, 0)]
)
def test_a_jam_of_whole_pages_keeps_a_crowded_site_crowded(
    rf, monkeypatch, rate, queued_for, is_full
):
    monkeypatch.setattr(polling, "_timetable", timetable := Timetable(rate))
    timetable.book(time.monotonic())
    request = rf.get("/")
    request.scope = {"queued_at": time.monotonic() - queued_for}
    polling.paced(lambda request: HttpResponse("News"))(request)
    assert (polling.backlog() > LONGEST_INTERVAL / 2) == is_full
