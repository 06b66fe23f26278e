"""The drill from start to end."""

import asyncio
from contextlib import contextmanager

import httpx
import psycopg

from tests.drill.audit import unfinished
from tests.drill.client_log import ClientLog
from tests.drill.crowd import Crowd
from tests.drill.faults import PATIENCE, Faults, until
from tests.drill.services import running_services

MAX_ROUND_SECONDS = 1200


@contextmanager
def run_drill(folder, *, rounds=1, say=print):
    """The clients' log and the database, as they are when all work has ended."""
    with running_services(folder) as services:
        client_log = ClientLog()
        asyncio.run(_drill(services, client_log, rounds, say))
        with psycopg.connect(services.postgres.url, autocommit=True) as database:
            asyncio.run(_let_the_site_finish(client_log, database))
            yield client_log, database


async def _drill(services, client_log, rounds, say):
    async with (
        asyncio.timeout(rounds * MAX_ROUND_SECONDS),
        httpx.AsyncClient(trust_env=False, timeout=PATIENCE) as http,
        asyncio.TaskGroup() as tasks,
    ):
        crowd = Crowd(services, http, client_log, tasks)
        faults = Faults(services, crowd, client_log, say)
        crowd.arrive()
        await faults.see_all_work_go_on()
        for number in range(rounds):
            await faults.one_of_each(number)
        crowd.is_closing = True

        async def busy_with():
            return crowd.busy_with

        await until(busy_with, "the end of")


async def _let_the_site_finish(client_log, database):
    async def left_to_do():
        return list(unfinished(client_log, database))

    await until(left_to_do, "the site to finish")
