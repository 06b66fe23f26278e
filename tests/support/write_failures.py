"""Real ways for a site's writes to fail for a while. Each touches only the test's own server."""

import json
import resource
from contextlib import contextmanager
from types import SimpleNamespace

import psycopg

from tests.support.site import SQLITE, Site, eventually

_FURNISH = """
import json, uuid
from django.test import Client
from binder.services.batches import mint_batch
from fmsf_site.accounts.services.tokens import issue_token

key = uuid.uuid4().hex[:8]
owner = User.objects.create_superuser(f"Owner{key}", password="three red herrings")
card = Character.objects.create(name="Archer", slug=key)
batch = mint_batch(event=Event.objects.create(name="Faire", slug=key), characters=[card], count=2)
cup = Tournament.objects.create(
    name="Cup", slug=key, starts_at=timezone.now(), unattended=False, check_in_minutes=30)
browser = Client()
browser.force_login(owner)
print(json.dumps({
    "name": owner.username,
    "session": browser.cookies["sessionid"].value,
    "tokens": [issue_token(user=user) for user in (owner, User.objects.create_user(key))],
    "codes": [code.text for code in batch.codes.all()],
    "entrants": reverse("tournaments:entrants", args=[key]),
    "entrant": cup.entrants.create(name="Tuck").pk,
}))
"""


@contextmanager
def site_on(postgres_url, folder):
    """With no Redis. An empty address means SQLite, whichever the other tests run on."""
    with Site.fresh(folder, SQLITE) as site:
        site.env |= {"DATABASE_URL": postgres_url, "REDIS_URL": ""}
        yield site


def furnish(site):
    """A new owner who is signed in, with codes to redeem and an entrant to check in."""
    imports = "from django.urls import reverse; from django.utils import timezone"
    return SimpleNamespace(**json.loads(site.shell(imports + _FURNISH)))


@contextmanager
def full_disk(site):
    """The server may write no file longer than SQLite's log is now, and every commit adds to it."""
    size = (site.folder / "data" / "fmsf.sqlite3-wal").stat().st_size
    before = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(postgres):
    """As hosts make a database that has run out of room."""
    _set_read_only(postgres, "on")
    try:
        yield
    finally:
        _set_read_only(postgres, "off")


def _set_read_only(postgres, value):
    def has_taken_effect():
        with psycopg.connect(postgres.url) as newcomer:
            return newcomer.execute("SHOW transaction_read_only").fetchone() == (value,)

    with psycopg.connect(postgres.url, autocommit=True) as database:
        database.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        database.execute("SELECT pg_reload_conf()")
    eventually(has_taken_effect)


@contextmanager
def stopped(postgres):
    postgres.kill()
    try:
        yield
    finally:
        postgres.start().wait_until_ready()
