"""A troupe's season on SQLite: minting it, its download, and the owner's first page."""

import tempfile

from bench.figures import Figure
from bench.site import manage

RUNS = 3
EVENTS, CARDS, SLIPS = 14, 25, 50
CODES_IN_A_WEEKEND = 100_000
REDEEMED = 10_000

SCRIPT = f"""
import time
from datetime import timedelta
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone
from binder.services.batches import mint_batch
from fmsf_site.core.static_files import collect_if_changed

collect_if_changed()
today = timezone.localdate()
days = [today + timedelta(weeks=week) for week in range({EVENTS})]
events = [
    Event.objects.create(name=f"Faire {{day}}", slug=f"faire-{{day}}", first_day=day, last_day=day)
    for day in days
]
cards = [
    Character.objects.create(name=f"Knight {{n}}", slug=f"knight-{{n}}", performer=f"Act {{n % 6}}")
    for n in range({CARDS})
]
owner = Client(headers={{"Host": "localhost"}})
owner.force_login(User.objects.create_superuser("Owner"))

def timed(call, *arguments):
    began = time.process_time()
    answer = call(*arguments)
    print(time.process_time() - began)
    assert answer.status_code in (200, 302), answer
    return answer

def time_the_lock(execute, sql, *rest):
    if sql.startswith('INSERT INTO "binder_printrun"'):
        began = time.process_time()
        transaction.on_commit(lambda: print(time.process_time() - began))
    return execute(sql, *rest)

form = {{"events": [it.pk for it in events], "cards": [it.pk for it in cards]}}
form |= {{"count": {SLIPS}, "token": "a"}}
owner.get("/admin/binder/batch/season/")
with connection.execute_wrapper(time_the_lock):
    season = timed(owner.post, "/admin/binder/batch/season/", form).url
print(len(timed(owner.get, season + "slips.zip").content) / 2**20)

fans = User.objects.bulk_create(
    User(username=f"fan{{n}}", name_key=f"fan{{n}}") for n in range({REDEEMED} // 2)
)
day = today - timedelta(weeks=1)
before = Event.objects.create(name="Before", slug="before", first_day=day, last_day=day)
for event, crowd in [(before, fans[::2] * 4), (events[0], fans * 2)]:
    codes = mint_batch(event=event, characters=cards[:1], count={CODES_IN_A_WEEKEND}).codes.all()
    Redemption.objects.bulk_create(
        Redemption(code=code, user=fan) for code, fan in zip(codes[:{REDEEMED}], crowd)
    )
owner.get("/admin/")
assert "<b>{REDEEMED:,}</b>" in timed(owner.get, "/admin/").text
"""


def measure() -> list[Figure]:
    lock, mint, download, size, first_page = map(list, zip(*map(_run, range(RUNS)), strict=True))
    return [
        Figure(f"Mint a season of {EVENTS * CARDS * SLIPS:,} slips", "CPU s", mint, under=2),
        Figure("Of that, holding the write lock", "CPU s", lock, under=0.25),
        Figure("Draw its ZIP of PDFs", "CPU s", download, under=15),
        Figure("Size of the ZIP", "MB", size),
        Figure(f"Owner's first page, {CODES_IN_A_WEEKEND:,} codes", "CPU s", first_page, under=0.5),
    ]


def _run(_: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        manage(folder, "migrate")
        script = ["shell", "--verbosity=0", "-c", SCRIPT]
        return [*map(float, manage(folder, *script, FMSF_PUBLIC_URL="https://cards.example.org"))]
