import runpy
import subprocess
import sys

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


def test_it_installs_again_only_when_the_requirements_change(tmp_path, monkeypatch, capfd):
    python = tmp_path / bootstrap.PYTHON.relative_to(bootstrap.ROOT)
    for name, value in {"ROOT": tmp_path, "VENV": tmp_path / ".venv", "PYTHON": python}.items():
        monkeypatch.setattr(bootstrap, name, value)

    def install(requirements):
        (tmp_path / "requirements.txt").write_text(requirements)
        bootstrap.install("requirements.txt")
        out, err = capfd.readouterr()
        assert out == ""
        return "Making" in err, "Installing" in err

    assert install("pip") == (True, True)
    assert install("pip") == (False, False)
    assert install("pip>1") == (False, True)
    with pytest.raises(SystemExit, match="Could not install"):
        install("./no-such-folder")
