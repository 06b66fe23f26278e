"""Migrating is whole or absent, and a data folder has one server."""

import signal
import sys

import pytest

from tests.support.site import PATIENCE, ROOT, SQLITE, Site

pytestmark = pytest.mark.slow

# Runs a command, and kills it just before the first statement that begins with the given words.
KILLED = f"""
import gc, os, signal, sys
gc.set_threshold(50_000)
sys.path.insert(0, {str(ROOT)!r})
os.environ["DJANGO_SETTINGS_MODULE"] = "fmsf_site.settings"
import django
django.setup()
from django.db import connection
from fmsf_site.cli import manage

def kill(execute, sql, params, many, context):
    if sql.replace("OR IGNORE ", "").startswith(sys.argv[1]) and sys.argv[2] in str(params):
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(sql, params, many, context)

with connection.execute_wrapper(kill):
    manage(["fmsf", *sys.argv[3:]])
"""
MOMENTS = [
    ('INSERT INTO "django_migrations"', "binder"),
    ('INSERT INTO "auth_permission"', ""),
    ('INSERT INTO "binder_character"', "starter-pirate"),
]


def kill_at(site, moment, *command):
    site.launch(sys.executable, "-c", KILLED, *moment, *command)
    assert site.process.wait(4 * PATIENCE) == -signal.SIGKILL, site.output


def tables(site):
    code = "from django.db import connection; print(*connection.introspection.table_names())"
    return site.shell(code).split()


@pytest.mark.both_databases
def test_a_first_start_that_is_killed_leaves_nothing_and_the_next_is_whole(empty_site):
    for moment in MOMENTS:
        kill_at(empty_site, moment, "serve", "--port=0")
        assert tables(empty_site) == []
    assert empty_site.start().get("/healthz").status_code == 200
    counts = empty_site.shell(
        "print(Character.objects.filter(is_starter=True).count(),"
        " Permission.objects.filter(codename__in=['add_batch', 'add_tournament']).count())"
    )
    assert counts.split() == ["16", "2"]


@pytest.mark.both_databases
def test_an_upgrade_that_is_killed_leaves_the_site_as_it_was(new_site):
    new_site.make_users("Robin")
    new_site.manage("migrate", "sessions", "zero")
    kill_at(new_site, ('INSERT INTO "django_migrations"', "sessions"), "migrate")
    assert "django_session" not in tables(new_site)
    new_site.start()
    assert "django_session" in tables(new_site)
    assert new_site.manage("issue_token", "Robin")


def test_a_second_server_on_one_data_folder_is_refused_until_the_first_has_gone(tmp_path):
    with Site.fresh(tmp_path, SQLITE) as first, Site(first.folder, first.env) as second:
        first.start()
        for command in (["serve", "--port=0"], ["runserver", "--noreload", "127.0.0.1:0"]):
            done = second.run(*command)
            [line] = done.stderr.splitlines()
            assert done.returncode == 1
            assert f"Another server is already using the data folder {tmp_path / 'data'}" in line
        assert first.get("/healthz").status_code == 200
        first.kill()
        assert second.start().get("/healthz").status_code == 200
