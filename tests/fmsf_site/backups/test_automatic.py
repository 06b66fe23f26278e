"""Backups at night and before a migration, and how many of them stay."""

import os
import sys
import threading
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from fmsf_site.backups import automatic, schema, tasks
from fmsf_site.backups.automatic import backup_path, latest_backup, list_backups
from fmsf_site.celery import app
from tests.support.backups import rows_of

HOUR = 60 * 60


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, clock):
    clock.now = datetime(2026, 5, 10, 12, tzinfo=UTC)
    settings.FMSF_BACKUP_DIR = tmp_path / "backups"
    return settings.FMSF_BACKUP_DIR


@pytest.fixture
def beat(monkeypatch, tmp_path):
    """Asks once, and tells how many backups were begun so far. tests/server runs a real one."""
    tally = tmp_path / "tally"
    tally.touch()

    def ask(then="print('Backed up')"):
        code = f"open({str(tally)!r}, 'a').write('x'); {then}"
        monkeypatch.setattr(tasks, "COMMAND", [sys.executable, "-Sc", code])
        tasks.back_up_if_due()
        for thread in threading.enumerate():
            if thread.name == "Backup":
                thread.join()
        return len(tally.read_text())

    return ask


def shelve(occasion, moment):
    path = backup_path(occasion, moment)
    path.parent.mkdir(exist_ok=True)
    path.touch()
    return path


def test_beat_asks_for_it():
    assert tasks.back_up_if_due.name in app.conf.beat_schedule


def test_one_is_taken_each_night_however_often_and_late_beat_asks(beat, clock, settings):
    settings.TIME_ZONE = "America/New_York"
    assert (beat(), beat()) == (1, 1)
    clock.now = datetime(2026, 5, 11, 6, 59, tzinfo=UTC)
    assert beat() == 1
    clock.tick(60)
    assert (beat(), beat()) == (2, 2)
    clock.tick(80 * HOUR)
    assert (beat(), beat()) == (3, 3)


def test_a_restarted_server_goes_by_the_folder(beat, clock):
    shelve("nightly", clock.now - timedelta(hours=1))
    shelve("nightly", clock.now + timedelta(days=999))  # The clock was wrong once.
    assert beat() == 0
    clock.tick(24 * HOUR)
    assert beat() == 1


def test_a_failure_is_logged_and_tried_again_later(beat, caplog, monkeypatch):
    monkeypatch.setattr(tasks, "RETRY_SECONDS", 0)
    assert beat(then="raise SystemExit('No space left.')") == 1
    assert caplog.messages == ["The nightly backup failed. No space left."]
    assert (beat(), beat()) == (2, 2)


def test_they_can_be_turned_off(beat, settings, transactional_db):
    settings.FMSF_BACKUPS_KEPT = 0
    automatic.back_up_before_migrating()
    assert (beat(), latest_backup()) == (0, None)


def test_only_the_oldest_of_its_kind_go(transactional_db, make_user, folder, clock, settings):
    settings.FMSF_BACKUPS_KEPT = 2
    _, _, yesterday = (shelve("nightly", clock.now - timedelta(days=n)) for n in (3, 2, 1))
    upgrade = shelve("before-migration-40", clock.now - timedelta(days=9))
    by_hand, abandoned, under_way = (
        folder / name for name in ["fmsf-mine-nightly.backup", ".fmsf-a.part", ".fmsf-b.part"]
    )
    for path, age in [(by_hand, 99), (abandoned, 25), (under_way, 1)]:
        path.touch()
        os.utime(path, (0, clock.now.timestamp() - age * HOUR))
    assert (automatic.back_up_nightly(), latest_backup()) == (None, yesterday)  # The site is empty.

    make_user("Robin")
    call_command("backup", "--nightly")

    tonight = folder / "fmsf-2026-05-10T120000Z-nightly.backup"
    assert set(folder.iterdir()) == {yesterday, tonight, upgrade, by_hand, under_way}
    assert latest_backup() == tonight
    assert [row["username"] for row in rows_of(tonight, "accounts.user")] == ["Robin"]


def test_a_migration_that_keeps_failing_pushes_out_no_older_backup(transactional_db, clock):
    earlier = shelve("before-migration-1", clock.now)
    for _ in range(2):
        clock.tick(1)
        automatic.back_up_before_migrating()
    assert list_backups("*")[0] == earlier
    assert len(list_backups("*")) == (2 if connection.vendor == "sqlite" else 1)


def test_sqlite_is_not_migrated_without_its_backup(transactional_db, folder):
    folder.write_text("A file is in the folder's way.")
    call_command("migrate", verbosity=0)  # With nothing to do, it needs none.
    if connection.vendor == "sqlite":
        with pytest.raises(CommandError, match=r"Nothing was migrated.*FMSF_BACKUPS_KEPT=0"):
            call_command("migrate", "sessions", "zero", verbosity=0)
    assert schema.applied_migrations() == schema.known_migrations()
