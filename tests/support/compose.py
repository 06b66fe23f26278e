"""compose.yaml and the Caddyfile, run as plain processes on loopback.

Only what Docker would supply is swapped: names, ports and folders. PostgreSQL and Redis are the
tests' own.
"""

import json
import os
import re
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import yaml

from tests.support.site import COMMAND, PATIENCE, ROOT, START_PATIENCE, Site, eventually

HOST = "cards.test"
METRICS_TOKEN = "a-token-for-the-metrics"
WEBS = ["web1", "web2"]
OF_THE_SITE = [*WEBS, "worker", "beat"]

_IS_A_WHEEL = "FMSF_TEST_COMMAND" in os.environ
_PYTHON = str(Path(COMMAND[0]).with_name("python")) if _IS_A_WHEEL else sys.executable
_PROGRAMS = {"fmsf": COMMAND, "python": [_PYTHON], "celery": [_PYTHON, "-m", "celery"]}

_KEPT_TO_ITSELF = """
    default_bind 127.0.0.1
    http_port {http}
    https_port {https}
    local_certs
    skip_install_trust
    ocsp_stapling off
"""


def read_services(**dot_env):
    def fill_in(found):
        name, operator, fallback = found.groups()
        assert operator == ":-" or name in dot_env, f".env has to give {name}"
        return dot_env.get(name, fallback)

    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    for service in services.values():
        service["environment"] = {
            key: re.sub(r"\$\{(\w+)(:[-?])?(.*?)\}", fill_in, value)
            for key, value in service.get("environment", {}).items()
        }
    return services


def free_ports(*names):
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in names]
        return {name: probe.getsockname()[1] for name, probe in zip(names, probes, strict=True)}


class Deployment:
    def __init__(self, site):
        self.site = site
        self.ports = free_ports(*WEBS, "http", "https")
        self.domain = f"{HOST}:{self.ports['https']}"
        self.url = f"https://{self.domain}"
        self.services = read_services(
            DOMAIN=self.domain, POSTGRES_PASSWORD="unused", FMSF_METRICS_TOKEN=METRICS_TOKEN
        )
        self.running = {}
        self._ever_run = []

    @classmethod
    @contextmanager
    def up(cls, site):
        deployment = cls(site)
        try:
            deployment._write_caddyfile()
            deployment.start(*WEBS, "proxy")
            deployment.wait_until_healthy(*WEBS)
            deployment.start("worker", "beat")
            eventually(deployment._answers)
            yield deployment
        finally:
            deployment._down()

    def start(self, *names):
        for name in names:
            process = self.running[name] = Site(self.site.folder, self._environment(name))
            self._ever_run.append((name, process))
            process.launch(*self._command(name, self.services[name]["command"]))

    def stop(self, name):
        """As `docker compose stop` does it. This does not wait for the end."""
        self.running[name].process.terminate()

    def restart(self, name):
        self.running[name].process.wait(PATIENCE)
        self.start(name)
        self.wait_until_healthy(name)

    def exec(self, name, *command):
        return subprocess.run(
            self._command(name, command),
            env=self._environment(name),
            cwd=self.site.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def wait_until_healthy(self, *names):
        def is_healthy(name):
            assert self.running[name].process.poll() is None, self.running[name].output
            check = self.services[name]["healthcheck"]["test"][1:]
            has_begun = "is running" in self.running[name].output
            return has_begun and self.exec(name, *check).returncode == 0

        for name in names:
            eventually(lambda name=name: is_healthy(name), START_PATIENCE)

    def log(self, *names):
        return "".join(process.output for name, process in self._ever_run if name in names)

    def lines(self, *names):
        return [json.loads(line) for line in self.log(*names).splitlines()]

    def metric(self, web, name):
        headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
        url = f"http://127.0.0.1:{self.ports[web]}/metrics"
        page = httpx.get(url, headers=headers, trust_env=False, timeout=PATIENCE).text
        return float(re.search(rf"^{name} (\S+)$", page, re.MULTILINE)[1])

    @property
    def tls(self):
        return ssl.create_default_context(
            cafile=self.site.folder / "proxy/caddy/pki/authorities/local/root.crt"
        )

    def browser(self, address="127.0.0.1", **options):
        transport = _ToLoopback(verify=self.tls, local_address=address)
        return httpx.Client(
            base_url=self.url, transport=transport, trust_env=False, timeout=PATIENCE, **options
        )

    def post(self, path, token, **body):
        with self.browser(headers={"Authorization": f"Token {token}"}) as browser:
            return browser.post(f"/api/v1/{path}", json=body)

    def _answers(self):
        assert self.running["proxy"].process.poll() is None, self.log("proxy")
        with suppress(OSError, httpx.TransportError), self.browser() as browser:
            return browser.get("/healthz").is_success
        return False

    def _write_caddyfile(self):
        real = (ROOT / "deploy" / "Caddyfile").read_text()
        assert "\tadmin off\n" in real
        ours = real.replace("\tadmin off\n", "\tadmin off" + _KEPT_TO_ITSELF.format(**self.ports))
        (self.site.folder / "Caddyfile").write_text(ours)

    def _command(self, name, words):
        swaps = {
            "0.0.0.0": "127.0.0.1",
            "8000": str(self.ports.get(name)),
            "/etc/caddy/Caddyfile": str(self.site.folder / "Caddyfile"),
        }
        program, *arguments = [_swapped(word, swaps) for word in words]
        return [*_PROGRAMS.get(program, [program]), *arguments]

    def _environment(self, name):
        given = dict(self.services[name]["environment"])
        if name == "proxy":
            swaps = {f"{web}:8000": f"127.0.0.1:{self.ports[web]}" for web in WEBS}
            home = str(self.site.folder / "proxy")
            homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], home)
            given["WEB_PROCESSES"] = _swapped(given["WEB_PROCESSES"], swaps)
            return given | homes | {"PATH": os.environ["PATH"]}
        del given["PGPASSWORD"]
        for key in ("DATABASE_URL", "REDIS_URL", "FMSF_DATA_DIR"):
            assert given.pop(key)
        return self.site.env | given | ({} if _IS_A_WHEEL else {"PYTHONPATH": str(ROOT)})

    def _down(self):
        for _, running in self._ever_run:
            if running.process and running.process.poll() is None:
                children = psutil.Process(running.process.pid).children(recursive=True)
                running.kill()
                for child in children:
                    with suppress(psutil.NoSuchProcess):
                        child.kill()


class _ToLoopback(httpx.HTTPTransport):
    """Stands in for DNS. The certificate is still checked against the site's name."""

    def handle_request(self, request):
        return super().handle_request(
            httpx.Request(
                request.method,
                request.url.copy_with(host="127.0.0.1"),
                headers=request.headers,
                stream=request.stream,
                extensions=request.extensions | {"sni_hostname": HOST},
            )
        )


def _swapped(text, swaps):
    return re.sub("|".join(map(re.escape, swaps)), lambda found: swaps[found[0]], text)
