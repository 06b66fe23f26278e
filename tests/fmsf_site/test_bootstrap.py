import os
import runpy
import socket
import subprocess
import sys
import tarfile
import zipfile

import pytest

from fmsf_site import bootstrap
from tests.support.site import ROOT


def test_an_old_python_gets_one_plain_line(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 8, 18, "final", 0))
    with pytest.raises(
        SystemExit, match=r"^This site needs Python 3.11 or newer, and this is 3.8\."
    ):
        runpy.run_path(str(ROOT / "run.py"))


def test_run_py_needs_only_the_standard_library():
    bare = [sys.executable, "-S", "-c", "import fmsf_site.bootstrap"]
    assert subprocess.run(bare, cwd=ROOT).returncode == 0


def test_manage_py_without_django_says_what_to_do():
    done = subprocess.run(
        [sys.executable, "-S", ROOT / "manage.py"], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "python run.py" in done.stderr


@pytest.mark.parametrize(
    ("given", "meant"),
    [([], ["serve"]), (["--lan"], ["serve", "--lan"]), (["demo", "-v0"], ["demo", "-v0"])],
)
def test_serving_is_the_default(given, meant):
    assert bootstrap.serve_by_default(given) == meant


@pytest.fixture
def clone(tmp_path, monkeypatch):
    python = tmp_path / bootstrap.PYTHON.relative_to(bootstrap.ROOT)
    for name, value in {"ROOT": tmp_path, "VENV": tmp_path / ".venv", "PYTHON": python}.items():
        monkeypatch.setattr(bootstrap, name, value)
    return tmp_path


@pytest.mark.slow
def test_it_installs_again_only_when_the_requirements_change(clone, capfd):
    def install(requirements):
        (clone / "requirements.txt").write_text(requirements)
        bootstrap.install("requirements.txt")
        out, err = capfd.readouterr()
        assert out == ""
        return "Making" in err, "Installing" in err

    assert install("pip") == (True, True)
    assert install("pip") == (False, False)
    assert install("pip>1") == (False, True)
    with pytest.raises(SystemExit, match="Could not install"):
        install("./no-such-folder")


def publish(folder, name, *, wheel, platform="any"):
    """Version 1 as a wheel if asked, and version 2 as a source that cannot be built."""
    if wheel:
        with zipfile.ZipFile(folder / f"{name}-1-py3-none-{platform}.whl", "w") as made:
            info = f"{name}-1.dist-info"
            made.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
            made.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            made.writestr(f"{info}/RECORD", "")
    if platform == "any":
        (source := folder / f"{name}-2").mkdir()
        (source / "backend.py").write_text(
            "def get_requires_for_build_wheel(_): raise SystemExit('No Rust compiler.')"
        )
        (source / "pyproject.toml").write_text(
            "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']"
        )
        with tarfile.open(folder / f"{name}-2.tar.gz", "w:gz") as made:
            made.add(source, source.name)


@pytest.mark.slow
def test_it_prefers_a_wheel_and_names_a_library_that_has_none_for_this_machine(clone):
    def install(name):
        (clone / "requirements.txt").write_text(f"--no-index\n--find-links .\n{name}")
        bootstrap.install("requirements.txt")

    publish(clone, "cipher", wheel=True)
    install("cipher")
    assert [path.name for path in clone.glob(".venv/**/cipher*")] == ["cipher-1.dist-info"]

    publish(clone, "only_source", wheel=False)
    publish(clone, "only_elsewhere", wheel=True, platform="elsewhere")
    for name in ["only_source", "only_elsewhere"]:
        with pytest.raises(
            SystemExit, match=rf": {name} has no ready-made package .* for Python 3"
        ):
            install(name)


@pytest.mark.slow
def test_with_no_internet_it_blames_no_library(clone, monkeypatch):
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)  # It could name another index.
    monkeypatch.setenv("PIP_RETRIES", "1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        index = f"--index-url http://127.0.0.1:{closed.getsockname()[1]}/"
        (clone / "requirements.txt").write_text(f"{index}\nonly_source")
        with pytest.raises(SystemExit, match="Check the internet connection"):
            bootstrap.install("requirements.txt")


@pytest.mark.parametrize(("flags", "runner"), [([], "pytest"), (["--all"], "tests.run_all")])
def test_the_tests_run_in_parallel_and_all_means_both_databases(monkeypatch, flags, runner):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(bootstrap, "install", lambda *files: None)
    monkeypatch.setattr(bootstrap, "_become", sys.exit)
    with pytest.raises(SystemExit) as became:
        bootstrap.main(["test", *flags])
    assert became.value.code[1:] == ["-m", runner, "--numprocesses=auto", *flags]
