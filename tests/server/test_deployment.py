"""What compose.yaml starts, reached through its proxy. Add -s to see how long a restart takes."""

import itertools
import re
import shutil
import socket
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from fmsf_site.server import network
from tests.support.compose import METRICS_TOKEN, OF_THE_SITE, WEBS, Deployment, read_services
from tests.support.site import PASSWORD, ROOT, Site, eventually
from tests.support.sockets import Player, open_match, play


@pytest.fixture(scope="module")
def deployment(tmp_path_factory, services):
    if not shutil.which("caddy"):
        pytest.skip("No Caddy. Put it on PATH: see docs/contributing.md.")
    folder = tmp_path_factory.mktemp("compose")
    with (
        Site.fresh(folder, *services, migrated=False) as site,
        Deployment.up(site) as deployment,
    ):
        yield deployment
    assert "Traceback" not in deployment.log(*OF_THE_SITE)


def submit(browser, path, *, origin=None, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
    headers = {"Origin": origin or str(browser.base_url).rstrip("/")}
    return browser.post(path, data={"csrfmiddlewaretoken": token, **fields}, headers=headers)


def test_a_fan_signs_up_over_https_and_is_known_to_both_processes(deployment):
    fan = {"username": "Robin", "password1": PASSWORD}
    with deployment.browser() as browser:
        forged = submit(browser, "/accounts/signup/", origin="https://elsewhere.test", **fan)
        assert forged.status_code == 403
        answer = submit(browser, "/accounts/signup/", **fan)
        assert answer.status_code == 302
        assert "max-age=31536000" in answer.headers["Strict-Transport-Security"]
        cookies = {cookie.name: cookie.secure for cookie in browser.cookies.jar}
        assert cookies["sessionid"]
        assert all(cookies.values())
        assert all("Robin" in browser.get("/accounts/").text for _ in range(4))
    for web in WEBS:
        assert '"route": "account"' in deployment.log(web)


def test_plain_http_is_sent_to_https_and_metrics_stay_inside(deployment):
    plain = f"http://127.0.0.1:{deployment.ports['http']}/play/"
    answer = httpx.get(plain, headers={"Host": "cards.test"}, trust_env=False)
    assert re.fullmatch(r"https://cards\.test(:\d+)?/play/", answer.headers["Location"])
    with deployment.browser(headers={"Authorization": f"Bearer {METRICS_TOKEN}"}) as browser:
        for path in ("/metrics", "/metrics?x", "/%6detrics"):
            assert browser.get(path).status_code == 404
    assert deployment.metric("web1", "fmsf_overdue_matches") == 0


def test_the_owner_is_invited_by_a_command_and_finds_all_well(deployment):
    deployment.wait_until_healthy("worker", "beat")
    link = deployment.exec("web1", "fmsf", "invite_owner").stdout.strip()
    assert link.startswith(f"{deployment.url}/setup/")
    with deployment.browser() as browser:
        submit(browser, link, username="Owner", password1=PASSWORD)
        page = browser.get("/admin/health/").text
    for words in ("PostgreSQL answers", "doing its jobs", "handing out", deployment.url):
        assert words in page
    everything = deployment.log(*OF_THE_SITE, "proxy")
    assert link.split("/")[-2] not in everything
    assert PASSWORD not in everything


def test_guesses_count_against_the_real_address_whatever_it_claims(deployment, settings):
    each, most = settings.FMSF_MISSES_PER_ACCOUNT, settings.FMSF_MISSES_PER_ADDRESS
    tokens = deployment.site.make_users(*[f"guesser{n}" for n in range(most // each + 3)])
    claims = (f"192.0.2.{number % 250}" for number in itertools.count())

    def guesses_allowed(address, claim=None):
        headers = {"Authorization": f"Token {tokens.pop()}"}
        with deployment.browser(address, headers=headers) as browser:
            for allowed in range(each):
                forged = {"X-Forwarded-For": claim or next(claims)}
                answer = browser.post("/api/v1/redemptions/", json={"code": "no"}, headers=forged)
                if answer.status_code == 429:
                    return allowed
        return each

    for _ in range(most // each + 1):
        guesses_allowed("127.0.0.2")
    assert guesses_allowed("127.0.0.2") == settings.FMSF_MISSES_WHEN_SUSPECT
    assert guesses_allowed("127.0.0.3", claim="127.0.0.2") == each


def test_a_match_across_two_processes_outlasts_the_restart_of_one(deployment):
    tokens = deployment.site.make_users("Will", "Marian")
    match = open_match(deployment, tokens)

    def sit(token, query=""):
        line = socket.create_connection(("127.0.0.1", deployment.ports["https"]))
        url = f"wss://{deployment.domain}/ws/matches/{match}/{query}"
        options = {"url": url, "sock": line, "ssl": deployment.tls}
        return stack.enter_context(Player(deployment.site, match, token, **options))

    def sit_at(web, token):
        """The proxy picks a process by the whole address, so some query leads to each."""
        for number in range(60):
            player = sit(token, f"?{number}")
            if deployment.metric(web, "fmsf_sockets"):
                return player
            player.socket.close()
            eventually(lambda: sum(deployment.metric(w, "fmsf_sockets") for w in WEBS) < 2)
        raise AssertionError(f"The proxy never chose {web}.")

    def browse():
        with deployment.browser() as browser:
            statuses = {browser.get("/").status_code}
            while not is_back.wait(0.1):
                statuses.add(browser.get("/").status_code)
            return statuses

    is_back = Event()
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        will = sit(tokens[0])
        [stays] = [web for web in WEBS if deployment.metric(web, "fmsf_sockets")]
        [restarts] = set(WEBS) - {stays}
        marian = sit_at(restarts, tokens[1])
        seq = play([will, marian], moves=6)["seq"]
        assert deployment.metric(stays, "fmsf_moves_total") > 0
        assert deployment.metric(restarts, "fmsf_moves_total") > 0

        visitor = threads.submit(browse)
        try:
            began = time.monotonic()
            deployment.stop(restarts)
            with pytest.raises(ConnectionClosed):
                marian.receive("the end")
            marian = sit(tokens[1], "?" + marian.socket.request.path.partition("?")[2])
            assert marian.view["seq"] == seq
            assert play([will, marian], moves=1)["seq"] > seq
            print(f"From SIGTERM to the next move, seen by both: {time.monotonic() - began:.2f} s")
            deployment.restart(restarts)
        finally:
            is_back.set()
        assert visitor.result() == {200}
        assert play([will, marian])["result"]


def test_every_line_of_every_log_is_json(deployment):
    deployment.wait_until_healthy("worker", "beat")
    with deployment.browser() as browser:
        request_id = browser.get("/r/JTWM-T524-3WYZ").headers["X-Request-ID"]
    [line] = [line for line in deployment.lines(*WEBS) if line.get("request_id") == request_id]
    assert (line["method"], line["route"]) == ("GET", "binder:code-link")
    for name in OF_THE_SITE:
        assert any("is running" in line["message"] for line in deployment.lines(name))


def test_with_no_process_left_the_proxy_says_so_and_logs_no_code(deployment):
    """It comes last, since it leaves the site down."""
    for web in WEBS:
        deployment.running[web].kill()
    with deployment.browser(headers={"Referer": f"{deployment.url}/r/SECRETWORD"}) as browser:
        answer = browser.get("/r/SECRETWORD")
    assert (answer.status_code, "Try again" in answer.text) == (503, True)
    assert "SECRETWORD" not in deployment.log("proxy")


def test_only_the_proxy_has_a_public_port_and_it_knows_every_web_process():
    services = read_services(DOMAIN="cards.test", POSTGRES_PASSWORD="unused")
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    webs = [f"{name}:8000" for name, service in services.items() if "serve" in service["command"]]
    assert services["proxy"]["environment"]["WEB_PROCESSES"].split() == webs


@pytest.mark.parametrize("web", WEBS)
def test_a_web_process_answers_to_its_services_name(web, client, settings, monkeypatch):
    service = read_services(DOMAIN="cards.test", POSTGRES_PASSWORD="unused")[web]
    monkeypatch.setattr(socket, "gethostname", lambda: service["hostname"])
    settings.ALLOWED_HOSTS, settings.FMSF_PUBLIC_URL = [], "https://cards.test"
    settings.FMSF_LISTENS_ON = ("127.0.0.1", 0)  # So that it is put back afterwards.
    assert client.get("/metrics", headers={"Host": f"{web}:8000"}).status_code == 400
    network.allow_host(service["command"][service["command"].index("--host") + 1], 8000)
    assert client.get("/metrics", headers={"Host": f"{web}:8000"}).status_code == 403


def test_each_setting_in_the_guide_can_be_given_in_dot_env_unless_compose_decides_it():
    rows = re.findall(
        r"^\| (`FMSF_.+?) \|", (ROOT / "docs/configuration.md").read_text(), re.MULTILINE
    )
    in_the_guide = set(re.findall(r"FMSF_\w+", " ".join(rows)))
    offered = set(re.findall(r"#(FMSF_\w+)=", (ROOT / "deploy/example.env").read_text()))
    decided = {"FMSF_PUBLIC_URL", "FMSF_DATA_DIR", "FMSF_BACKUP_DIR", "FMSF_LOG_FORMAT"}
    assert offered == in_the_guide - decided - {"FMSF_DEBUG"}

    dot_env = dict.fromkeys([*offered, "DOMAIN", "POSTGRES_PASSWORD"], "given")
    services = read_services(**dot_env)
    for name in OF_THE_SITE:
        assert {services[name]["environment"].get(setting) for setting in offered} == {"given"}


def test_the_image_is_given_all_that_the_wheel_is_built_from():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    wheel = wheel["targets"]["wheel"]
    needed = {path.partition("/")[0] for path in [*wheel["packages"], *wheel["force-include"]]}
    allowed = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    assert set(allowed) == needed | {"pyproject.toml", "README.md", "requirements.txt"}
