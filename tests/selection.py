"""The pytest plugin that picks the tests for each kind of run, and shares them among workers."""

import os

import pytest

WHAT_ALL_ADDS = """\
This was the quick run. `python run.py test --all` adds:
  - the tests marked slow: long simulations, fuzzing, upgrades, and servers with real clocks
  - the tests in browsers, of several servers together, and of crashes
  - a second run on PostgreSQL and Redis, of what the database affects
It needs PostgreSQL, Redis, Caddy and the browsers installed: see docs/contributing.md."""


def pytest_addoption(parser):
    for flag, meaning in {
        "--all": "include the slow tests, as naming a file or a folder does",
        "--both-databases": "run only the tests that the choice of database affects",
        "--no-skips": "fail if any test is skipped",
    }.items():
        parser.addoption(flag, action="store_true", help=meaning)


def is_quick_run(config):
    names_paths = config.args_source == pytest.Config.ArgsSource.ARGS
    return not (names_paths or config.getoption("--all") or config.getoption("markexpr"))


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """One file needs no workers. Slow tests wait a good deal, so they get one to spare."""
    files = {argument.partition("::")[0] for argument in config.args}
    if config.getoption("capture") == "no" or (len(files) == 1 and files.pop().endswith(".py")):
        return 0
    has_spare = not (is_quick_run(config) or config.getoption("--both-databases"))
    return (os.cpu_count() or 1) + has_spare


def add_implied_marks(item):
    fixtures, database = set(item.fixturenames), item.get_closest_marker("django_db")
    if item.get_closest_marker("own_services") or fixtures & {"services", "browser"}:
        item.add_marker("slow")
    elif "transactional_db" in fixtures or (database and database.kwargs.get("transaction")):
        item.add_marker("both_databases")  # Races, locks and backups need real transactions.
    elif (database or "db" in fixtures) and not item.get_closest_marker("slow"):
        # One case of each ordinary test is enough to send its queries to PostgreSQL.
        indices = item.callspec.indices.values() if hasattr(item, "callspec") else ()
        if not any(indices):
            item.add_marker("both_databases")


def is_wanted(item):
    if item.config.getoption("--both-databases") and not item.get_closest_marker("both_databases"):
        return False
    return not (is_quick_run(item.config) and item.get_closest_marker("slow"))


def rank(item):
    """A place in the order. Long tests go early, so that no worker is left to finish one alone.

    The servers' tests leave the cores idle, so the two runs of `--all` take them at opposite ends.
    """
    if item.get_closest_marker("own_services"):
        return 0
    if item.nodeid.startswith("tests/server/"):
        return 4 if item.config.getoption("--both-databases") else 1
    return 2 if item.get_closest_marker("slow") else 3


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        add_implied_marks(item)
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)
    yield
    ranks = {}
    for item in items:
        ranks[item.path] = min(rank(item), ranks.get(item.path, rank(item)))
    items.sort(key=lambda item: ranks[item.path])


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    if is_quick_run(config):
        terminalreporter.write_line(WHAT_ALL_ADDS)
