import io
import os
import re
import socket
import time
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from fmsf_site.backups import automatic
from fmsf_site.monitoring import health
from games.matches.downtime import Heartbeat
from games.models import Match
from tests.support.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services import advance

pytestmark = pytest.mark.django_db


def hear(part, seconds_ago):
    cache.set(f"heartbeat:{part}", time.time() - seconds_ago)


@pytest.fixture(autouse=True)
def all_is_well(db, own_cache, clock, settings, tmp_path, monkeypatch):
    settings.FMSF_BACKUP_DIR = tmp_path
    monkeypatch.setattr(health, "LOW_DISK_BYTES", 1)
    hear("beat", -600)  # However slowly the test runs.
    hear("worker", -600)
    Heartbeat().beat()


@pytest.fixture
def troubles(admin_client):
    def read(**headers):
        page = admin_client.get("/admin/health/", headers=headers)
        bad = {name: row for name, row in page.context["rows"] if row.state == "bad"}
        assert all(row.advice for row in bad.values())
        assert ("All is well" in page.text) == (not bad)
        return {name: row.summary for name, row in bad.items()}

    return read


def test_it_is_for_the_owner_who_finds_it_from_the_admin(client, admin_client, make_user, troubles):
    assert client.get("/admin/health/").status_code == 302
    client.force_login(make_user(is_staff=True))
    assert client.get("/admin/health/").status_code == 403
    assert 'href="/admin/health/"' in admin_client.get("/admin/").text
    assert troubles() == {}


def test_a_silent_beat_is_not_blamed_on_the_worker(troubles):
    hear("worker", 60)
    assert list(troubles()) == ["Worker"]
    hear("beat", 60)
    assert list(troubles()) == ["Timer (beat)"]


def test_web_processes_are_counted_while_they_report_in(troubles, clock):
    Heartbeat().beat()
    assert health.check_web().summary == "2 are serving."
    clock.tick(60)
    assert list(troubles()) == ["Web processes"]


def test_work_is_overdue_only_once_the_sweeps_have_had_their_time(troubles, make_user, clock):
    Table.seating([make_user(), make_user()])
    Match.objects.update(due_at=clock.now)
    for slug in ("running", "unstarted"):
        cup = Tournament.objects.create(name=slug, slug=slug, starts_at=clock.now)
        for _ in range(2):
            cup.entrants.create(user=make_user())
    advance.start_now(tournament_id=Tournament.objects.get(slug="running").pk)
    ended = {"status": Match.Status.OVER, "ended_at": clock.now, "due_at": None}
    Match.objects.filter(pk=Tournament.objects.get(slug="running").tables.get().match_id).update(
        **ended
    )
    assert troubles() == {}
    clock.tick(60)
    assert troubles()["Matches and tournaments"] == "Kept waiting: 1 match and 2 tournaments."


def test_a_backup_that_is_days_old(troubles):
    (backup := automatic.backup_path("nightly", timezone.now())).touch()
    assert health.check_backup().state == "good"
    os.utime(backup, (0, (timezone.now() - timedelta(days=3, minutes=5)).timestamp()))
    assert troubles() == {"Last backup": "Made 3\xa0days ago."}


def test_the_command_that_is_advised_for_an_old_backup_clears_the_warning(troubles, monkeypatch):
    monkeypatch.setattr(automatic, "back_up", lambda path: path.touch())
    (old := automatic.backup_path("nightly", timezone.now() - timedelta(days=3))).touch()
    os.utime(old, (0, 0))
    call_command(*re.search("“(.+)”", health.check_backup().advice)[1].split())
    assert troubles() == {}


def test_backups_that_are_turned_off_are_neither_promised_nor_missed(troubles, settings):
    settings.FMSF_BACKUPS_KEPT = 0
    assert "turned off" in health.check_backup().summary
    (old := automatic.backup_path("nightly", timezone.now())).touch()
    os.utime(old, (0, 0))
    assert troubles() == {}


def test_a_disk_that_is_nearly_full(troubles, monkeypatch):
    monkeypatch.setattr(health, "LOW_DISK_BYTES", 2**60)
    assert list(troubles()) == ["Disk space"]


def test_a_migration_that_has_not_run(troubles):
    MigrationRecorder.Migration.objects.filter(app="sessions").delete()
    assert list(troubles()) == ["Database tables"]


def test_a_redis_that_is_gone(troubles, settings):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.FMSF_REDIS_URL = f"redis://127.0.0.1:{closed.getsockname()[1]}"
        assert list(troubles()) == ["Redis"]


def test_a_proxy_that_is_not_trusted(troubles, settings):
    settings.FMSF_PUBLIC_URL = "https://cards.example.org"
    assert troubles() == {}
    assert list(troubles(x_forwarded_proto="https")) == ["HTTPS"]


def test_the_command_speaks_even_without_the_database():
    def fail(*_):
        raise OperationalError

    out = io.StringIO()
    with connection.execute_wrapper(fail), pytest.raises(CommandError, match="attention: database"):
        call_command("health", stdout=out)
    assert "correct DATABASE_URL" in out.getvalue()
    assert "good  disk" in out.getvalue()
    with pytest.raises(CommandError, match="can be checked"):
        call_command("health", "weather")


def test_nobody_is_invited_once_there_is_an_owner(admin_user):
    with pytest.raises(CommandError, match="has its owner"):
        call_command("invite_owner")
