"""Starting and stopping the server, and what it says when it cannot start."""

import signal
import socket
from contextlib import ExitStack

import httpx
import pytest

from fmsf_site.core import lan
from tests.support import stacked_decks
from tests.support.site import COMMAND, PATIENCE


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def complaint(done):
    assert done.returncode != 0
    assert done.stdout == ""
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.slow
def test_the_first_start_prints_the_address_an_owners_link_and_a_code_for_a_real_card(empty_site):
    site = empty_site.start()
    assert f"running at {site.url}/" in site.output
    assert site.get("/healthz").status_code == 200
    assert "Become the owner" in site.get(site.printed(r"(/setup/\S+)")).text
    for path in ["css/tokens.css", "fonts/broadsword.woff2", "admin/css/base.css"]:
        assert site.get(f"/static/{path}").status_code == 200
    assert "DEBUG" not in site.get("/nowhere/").text
    assert site.get("/", headers={"Host": "elsewhere.example"}).status_code == 400

    code = site.printed(r"real card: (\S+)")
    [token] = site.make_users("Robin")
    assert site.post("redemptions/", token, code=code).json()["card"] == "eager-squire"

    key = (site.folder / "data" / "secret-key").read_text()
    site.shell("User.objects.create_superuser('Owner')")
    site.kill()
    site.start()
    assert "/setup/" not in site.output
    assert code not in site.output
    assert (site.folder / "data" / "secret-key").read_text() == key


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_it_stops_quietly(new_site, stop):
    new_site.forks = False
    site = new_site.start()
    greeting = site.output
    site.process.send_signal(stop)
    assert site.process.wait(PATIENCE) in (0, -stop)
    assert site.output == greeting
    assert [path.name for path in site.folder.iterdir() if path.suffix != ".log"] == ["data"]


@pytest.mark.slow
def test_lan_answers_to_this_machines_addresses_and_prints_a_qr_code(new_site):
    site = new_site.start("--lan")
    addresses = lan.addresses()
    assert ("\u2588" if addresses else "no network") in site.output
    for address in [*addresses, "localhost"]:
        assert site.get("/", headers={"Host": f"{address}:{site.port}"}).status_code == 200


@pytest.mark.slow
def test_runserver_serves_as_a_django_developer_expects(new_site):
    new_site.manage("migrate")
    new_site.launch(*COMMAND, "runserver", "--noreload", "127.0.0.1:0").wait_until_ready()
    assert new_site.get("/static/css/tokens.css").status_code == 200
    new_site.make_users("Robin", "Marian")
    assert new_site.schedule_cup("Robin", "Marian")


def test_a_busy_port_gets_one_line(new_site):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is busy" in complaint(new_site.run("serve", "--port", port))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["serve --port 0", "migrate", "demo", "issue_token x"])
def test_an_unreachable_database_gets_one_line_without_its_password(new_site, closed_port, command):
    url = f"postgres://fmsf:hunter2@127.0.0.1:{closed_port}/fmsf"
    line = complaint(new_site.run(*command.split(), DATABASE_URL=url))
    assert "Cannot use the database" in line
    assert "hunter2" not in line


def test_an_unreachable_redis_gets_one_line(new_site, closed_port):
    done = new_site.run("serve", "--port=0", REDIS_URL=f"redis://127.0.0.1:{closed_port}")
    assert "Cannot use the Redis" in complaint(done)


@pytest.mark.slow
def test_a_command_before_the_first_migration_says_so(empty_site):
    assert "`migrate`" in complaint(empty_site.run("issue_token", "Robin"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://127.0.0.1/fmsf"),
        ("DATABASE_URL", "postgres://127.0.0.1:port/fmsf"),
        ("REDIS_URL", "127.0.0.1"),
        ("FMSF_PUBLIC_URL", "cards.example.org"),
        ("FMSF_TIME_ZONE", "Sherwood"),
        ("FMSF_LOG_FORMAT", "xml"),
        ("FMSF_METRICS_TOKEN", "short"),
        ("FMSF_ERRORS_TO", "me@example.org"),
        ("FMSF_DATA_DIR", __file__),
    ],
)
def test_a_bad_setting_is_named_in_one_line(new_site, name, value):
    assert name in complaint(new_site.run("serve", "--port=0", **{name: value}))


def test_replay_needs_no_database(new_site, closed_port):
    done = new_site.run(
        "replay", stacked_decks.CASES, DATABASE_URL=f"postgres://127.0.0.1:{closed_port}/x"
    )
    assert (done.returncode, len(done.stdout.splitlines()), done.stderr) == (0, 200, "")


@pytest.mark.slow
def test_an_endless_upload_is_cut_off_and_slow_ones_hold_up_nobody(new_site):
    site = new_site.start()
    with ExitStack() as phones:
        for _ in range(30):
            phone = phones.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            phone.sendall(
                b"POST /redeem/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nco"
            )
        assert site.get("/healthz").status_code == 200
    chunks = (bytes(2**20) for _ in range(33))
    answer = httpx.post(f"{site.url}/binder/import/", content=chunks, trust_env=False, timeout=60)
    assert (answer.status_code, "32 MB" in answer.text) == (413, True)
