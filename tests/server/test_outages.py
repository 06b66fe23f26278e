"""The proxy or the Wi-Fi fails while the server runs."""

import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.site import Site, eventually
from tests.support.sockets import Player, open_match, play, play_until_all_have_moved, seated
from tests.support.weak_signal import WeakSignal

pytestmark = pytest.mark.slow

LIMIT = 6
"""Seconds, for clocks, for the idle limit and for coming to a table."""

CUPS = f"""
from datetime import timedelta
from django.db import transaction
from django.utils import timezone
with transaction.atomic():
    now = timezone.now()
    knockout = Tournament.objects.create(
        name="Cup", slug="cup", starts_at=now, minutes_to_arrive={LIMIT / 60})
    later = Tournament.objects.create(
        name="Later", slug="later", starts_at=now + timedelta(seconds=2), check_in_minutes=1)
    Uptime.objects.update(began_at=now - timedelta(hours=1))
    for number in range(8):
        user = User.objects.create_user(f"entrant{{number}}")
        knockout.entrants.create(user=user)
        later.entrants.create(user=user, checked_in_at=now if number else None)
"""
STATE = """
print(*Match.objects.values_list("status", flat=True).distinct().order_by())
print(*Tournament.objects.order_by("slug").values_list("status", flat=True))
print(Entrant.objects.exclude(place=None).count())
"""


def check_health(site, seconds):
    """Nothing is meant to happen, so there is no condition to wait for."""
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        site.get("/healthz").raise_for_status()
        time.sleep(0.5)


def test_nobody_loses_while_the_proxy_is_down_and_time_runs_on_afterwards(new_site):
    new_site.env["FMSF_IDLE_LIMIT"] = str(LIMIT)
    site = new_site.start()
    tokens = site.make_users("Robin", "Marian")
    with WeakSignal(site) as proxy, ExitStack() as sockets:
        behind = SimpleNamespace(port=int(proxy.url.rpartition(":")[2]))
        matches = [open_match(site, tokens, clock=clock) for clock in (LIMIT, 0)]
        tables = [
            [sockets.enter_context(Player(behind, match, t, close_timeout=0)) for t in tokens]
            for match in matches
        ]
        for players in tables:
            play_until_all_have_moved(players)
        proxy.loses = {"up", "down"}  # The server still holds every socket, and hears nothing.
        site.shell(CUPS)
        check_health(site, 2 * LIMIT + 2)
        assert site.shell(STATE).splitlines() == ["playing", "running registering", "0"]

    timed, untimed = matches
    with seated(site, timed, tokens) as players:
        play(players, moves=1)
        [late] = players[0].view["awaited"]
        players[late].socket.close()
        # The one who waits sends nothing, and is heard only by answering the server's pings.
        result = players[1 - late].until(lambda view: view["result"])["result"]
        assert (result["ending"], result["winners"]) == ("clock", [1 - late])
    result = eventually(lambda: site.get(f"/api/v1/matches/{untimed}/").json()["result"])
    assert result["ending"] == "idle"


A_DAY_PASSES = """
from datetime import timedelta
from django.utils import timezone
long_ago = timezone.now() - timedelta(hours=25)
Uptime.objects.update(began_at=long_ago)
Match.objects.filter(pk={match!r}).update(attended_at=long_ago, turn_began_at=long_ago)
"""
TIDY = """
from games.tasks import tidy
tidy()
print(*[match.ending or match.status for match in Match.objects.order_by("created_at")])
"""


@pytest.mark.both_databases
def test_a_match_closes_after_a_day_unless_one_of_its_people_has_been_back(new_site):
    site = new_site.start()
    tokens = site.make_users("Robin", "Marian")
    deserted, visited = open_match(site, tokens), open_match(site, tokens)
    site.shell(A_DAY_PASSES.format(match=visited))
    is_noted = (
        f"print(Match.objects.filter(pk={visited!r}, attended_at__gt=F('created_at')).count())"
    )
    with Player(site, visited, tokens[0]):
        eventually(lambda: site.shell(f"from django.db.models import F; {is_noted}") == "1\n")
    assert site.shell(A_DAY_PASSES.format(match=deserted) + TIDY) == "aborted playing\n"


class LanSite(Site):
    """It takes itself to be serving a network, though it can be reached only on loopback."""

    host = "127.0.0.2"

    @property
    def url(self):
        return f"http://{self.host}:{self.port}"


def test_the_hosts_own_browser_does_not_keep_time_running_on_a_local_network(tmp_path):
    with LanSite.fresh(tmp_path) as site:
        tokens = site.start("--host", site.host).make_users("Robin", "Marian")
        match = open_match(site, tokens, clock=LIMIT)
        url = f"ws://{site.host}:{site.port}/ws/matches/{match}/"
        with Player(site, match, tokens[0], url=url) as robin:
            with Player(site, match, tokens[1], url=url) as marian:
                play_until_all_have_moved([robin, marian])
                check_health(site, LIMIT + 3)
                assert site.get(f"/api/v1/matches/{match}/").json()["result"] is None

            phone = {"X-Forwarded-For": "192.0.2.7"}
            with Player(site, match, url=url, headers=phone):
                assert robin.until(lambda view: view["result"])["result"]["ending"] == "clock"


def test_somebody_heard_by_another_process_starts_a_stopped_clock(shared_services):
    site = shared_services.start()
    tokens = site.make_users("Robin", "Marian")
    with Site(site.folder, site.env) as twin:
        twin.start("--no-celery")
        match, other_match = open_match(site, tokens, clock=30), open_match(site, tokens)
        with seated(site, match, tokens) as players:
            [seat] = play_until_all_have_moved(players)["awaited"]
            players[1 - seat].socket.close()
            awaited = players[seat]
            while awaited.receive("time")["paused"] != [seat]:
                pass
            with Player(twin, other_match):
                assert awaited.receive("time")["clock"]["running"] == [seat]
