"""A refusal is one line, and leaves the site and the disk as they were."""

import errno
import gzip
import os
import stat
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.performers import Performer
from fmsf_site.accounts.services import owners
from fmsf_site.backups import archive, empty_site, schema
from fmsf_site.core.errors import Refusal
from fmsf_site.demo.welcome_code import welcome_code
from games.matches import downtime
from tests.support.backups import file_of, lines_of, rows_of, sealed


def refusal(*command):
    with pytest.raises(CommandError) as caught:
        call_command(*command)
    [line] = str(caught.value).splitlines()
    return line


def heading(lines, table):
    return next(n for n, line in enumerate(lines) if "table" in line and line["table"] == table)


def test_no_byte_can_change_or_go_missing_unnoticed(tmp_path):
    path = tmp_path / "small.backup"
    archive.write(path, [b'["a row"]\n'] * 3)
    whole = path.read_bytes()
    with archive.read_lines(path) as lines:
        assert list(lines) == [["a row"]] * 3
    for at, byte in enumerate(whole):
        flips = [whole[:at] + bytes([byte ^ bit]) + whole[at + 1 :] for bit in (1, 32, 255)]
        for spoilt in [whole[:at], whole + whole[at:], *flips]:
            path.write_bytes(spoilt)
            with pytest.raises(Refusal), archive.read_lines(path):
                pass


def test_the_most_repetitive_site_is_not_taken_for_a_bomb(tmp_path):
    archive.write(tmp_path / "dull.backup", [b'"' + b"a" * 20_000_000 + b'"\n'])
    with archive.read_lines(tmp_path / "dull.backup") as lines:
        assert list(map(len, lines)) == [20_000_000]


@pytest.mark.slow
def test_a_bad_file_changes_nothing(everything, move, user, api, tmp_path):
    backup = move()
    welcome_code(create=True)
    before, whole, lines = everything(), backup.read_bytes(), lines_of(backup)
    manifest, users = lines[0], heading(lines, "accounts.user")
    newer = manifest | {"migrations": [*manifest["migrations"], ["games", "9999_future"]]}
    no_users = [*lines[:users], lines[users] | {"rows": 0}, *lines[users + 2 :]]
    for content, words in [
        (b"", "is not a backup"),
        (Random(0).randbytes(999), "is not a backup"),
        (whole[:-1], "cut short"),
        (whole.replace(b"\n", b"\r\n"), "cut short or changed"),
        (sealed(b"anything", format=2), "newer version"),
        (file_of([newer, *lines[1:]]), "newer version"),
        (sealed(b"not gzip"), "cannot be unpacked"),
        (sealed(gzip.compress(b"\n" * 1_000_000)), "unpacks to more"),
        (sealed(gzip.compress(b"0" * 1_000_000) * 5000), "unpacks to more"),
        (sealed(gzip.compress(b"[" * 5000)), "not JSON"),
        (file_of([]), "not those of a backup"),
        (file_of([manifest | {"migrations": manifest["migrations"][1:]}]), "are missing"),
        (file_of(lines[: users + 1]), "ends in the middle"),
        (file_of(lines[:users]), "lacks the table"),
        (file_of([*lines, lines[users]]), "not those of a backup"),
        (file_of(no_users), "accounts_apitoken"),
    ]:
        backup.write_bytes(content)
        assert words in refusal("restore", backup)
    assert "No such file" in refusal("restore", tmp_path / "missing")
    assert "is not a file" in refusal("restore", tmp_path)
    assert everything() == before


def test_a_failure_after_the_tables_were_dropped_brings_them_back(everything, tmp_path):
    welcome_code(create=True)
    before = everything()
    first = {
        "made_at": "2026-05-10",
        "secret_key": "k",
        "migrations": [["sessions", "0001_initial"]],
    }
    (tmp_path / "old").write_bytes(file_of([first]))
    assert "lacks the table sessions.session" in refusal("restore", tmp_path / "old")
    assert (everything(), schema.applied_migrations()) == (before, schema.known_migrations())


def test_what_only_sqlite_holds_is_kept_there_and_named_by_postgresql(everything, move):
    pk = Performer.objects.create(name="The Troupe").pk
    backup = move()
    before, lines = everything(), lines_of(backup)
    for name, words in [("a\0b", "NUL"), ("long" * 11, "too long")]:
        lines[heading(lines, "binder.performer") + 1][:2] = [pk, name]
        backup.write_bytes(file_of(lines))
        if connection.vendor == "sqlite":
            call_command("restore", backup)
            assert Performer.objects.get().name == name
            Performer.objects.all().delete()
        else:
            line = refusal("restore", backup)
            assert f"PostgreSQL cannot hold row {pk} of binder.performer" in line
            assert words in line
            assert everything() == before


def test_a_site_that_is_in_use_is_left_alone(everything, move, make_user):
    backup = move()
    make_user(is_guest=True)
    before = everything()
    assert "not empty: it has users" in refusal("restore", backup)
    assert everything() == before


def test_a_site_is_empty_until_somebody_puts_something_there(db, client, settings):
    settings.FMSF_GUESTS_AN_HOUR_PER_ADDRESS = 0  # So that the code waits, and makes no guest.
    models = schema.models_after(schema.applied_migrations())
    client.post("/redeem/", {"code": welcome_code(create=True).text})
    owners.invite_owner()
    downtime.Heartbeat().beat()
    assert empty_site.user_data_kinds(models) == []
    assert models.keys() >= empty_site.HOUSEKEEPING_MODELS

    call_command("mint_codes", event="welcome", card="eager-squire", count=1)
    Character.objects.create(name="Dame Dagger", slug="dagger")
    Event.objects.create(name="Party", slug="party")
    assert {"characters", "codes", "events"} <= set(empty_site.user_data_kinds(models))


def test_a_backup_replaces_only_a_backup_and_only_when_it_is_whole(
    transactional_db, make_user, tmp_path, monkeypatch
):
    path, notes = tmp_path / "my site é.backup", tmp_path / "notes"
    path.touch(mode=0o644)
    notes.write_text("Not to be lost.")
    call_command("backup", path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert "is not a backup" in refusal("backup", notes)
    assert "is not a backup" in refusal("backup", tmp_path)
    assert "No such file" in refusal("backup", tmp_path / "missing" / "file")

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    make_user()
    monkeypatch.setattr(os, "fsync", full)
    assert refusal("backup", path) == f"Cannot write {path}: No space left on device."
    assert (set(tmp_path.iterdir()), rows_of(path, "accounts.user")) == ({path, notes}, [])
    assert notes.read_text() == "Not to be lost."


def test_no_backup_is_made_that_could_not_be_restored(transactional_db, settings, tmp_path):
    settings.FMSF_MAX_BACKUP_ROW_BYTES = 100
    assert "too large for a backup" in refusal("backup", tmp_path / "file")
    future = MigrationRecorder.Migration.objects.create(app="games", name="9999_future")
    try:
        assert "newer version" in refusal("backup", tmp_path / "file")
    finally:
        future.delete()
    assert list(tmp_path.iterdir()) == []
