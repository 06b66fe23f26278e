"""What run.py does. Standard library only, since it runs before anything is installed."""

import hashlib
import os
import platform
import re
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
            runner = "tests.run_all" if "--all" in arguments else "pytest"
            _become([str(PYTHON), "-m", runner, "--numprocesses=auto", *arguments[1:]])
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
    if not PYTHON.exists() or _run(str(PYTHON), "-m", "pip", "--version").returncode:
        _say("Making .venv.")
        if (made := _run(sys.executable, "-m", "venv", "--clear", str(VENV))).returncode:
            _say(made.stdout.strip())
            sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    _say(f"Installing {files[-1]}. This takes a minute, once.")
    # An older version that is ready-made beats a newer one that needs a compiler.
    options = ["--prefer-binary", "--disable-pip-version-check", "--progress-bar=off"]
    if (done := _run(str(PYTHON), "-m", "pip", "install", *options, "-r", files[-1])).returncode:
        (log := VENV / "install.log").write_text(done.stdout, encoding="utf-8")
        sys.exit(f"{_why_not_installed(done.stdout)} What pip said is in {log}")
    stamp.write_text(wanted)


def _why_not_installed(output: str) -> str:
    """Tell a library that has no wheel for this machine from a failed download, by pip's words."""
    wanting = re.findall(r"No matching distribution found for ([\w.-]+)", output)
    if "subprocess-exited-with-error" in output:
        wanting = re.findall(r"([\w.-]+?)-\d[\w.]*\.tar\.gz", output)
    if not wanting or re.search("Retrying|Could not fetch URL|[Cc]onnection", output):
        return "Could not install the requirements. Check the internet connection, and try again."
    machine = f"Python {platform.python_version()} on {platform.system()} ({platform.machine()})"
    return (
        f"Could not install the requirements: {', '.join(sorted(set(wanting)))} has no "
        f"ready-made package (wheel) for {machine}. Delete .venv, and use a Python that "
        "docs/hosting.md lists under Machines."
    )


def _say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)  # Standard output belongs to the command to come.


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )


def _become(command: list[str]) -> NoReturn:
    """Hand over this process, so that signals reach the server and nothing is left behind."""
    if os.name == "nt":  # Windows has no real exec.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
