"""What run.py does. Standard library only, since it runs before anything is installed."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main(arguments: list[str]) -> NoReturn:
    try:
        if arguments[:1] == ["test"]:
            install("requirements.txt", "requirements-test.txt")
            os.chdir(ROOT)
            _become([str(PYTHON), "-m", "pytest", *arguments[1:]])
        install("requirements.txt")
        _become([str(PYTHON), str(ROOT / "manage.py"), *serve_by_default(arguments)])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Could not set up {VENV}: {error.strerror}.")


def serve_by_default(arguments: list[str]) -> list[str]:
    names_a_command = arguments and not arguments[0].startswith("-")
    return arguments if names_a_command else ["serve", *arguments]


def install(*files: str) -> None:
    """Bring .venv up to these requirements files, unless it is there already."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in files)).hexdigest()
    stamp = VENV / f"{files[-1]}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    if not PYTHON.exists() or not _succeeds([str(PYTHON), "-m", "pip", "--version"]):
        _step(
            "Making .venv.",
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            "Could not make .venv. On Debian or Ubuntu, install python3-venv first.",
        )
    _step(
        f"Installing {files[-1]}. This takes a minute, once.",
        [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-qr", files[-1]],
        "Could not install the requirements. Check the internet connection, and try again.",
    )
    stamp.write_text(wanted)


def _succeeds(command: list[str]) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def _step(announcement: str, command: list[str], failure: str) -> None:
    # Standard output belongs to the command that follows.
    print(announcement, file=sys.stderr, flush=True)
    if subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(failure)


def _become(command: list[str]) -> NoReturn:
    """Hand over this process, so that signals reach the server and nothing is left behind."""
    if os.name == "nt":  # Windows has no real exec.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
