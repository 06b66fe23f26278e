"""The entry points of manage.py and of the installed `fmsf` script."""

import importlib.util
import os
import sys

from fmsf_site.bootstrap import serve_by_default


def fmsf() -> None:
    manage(["fmsf", *serve_by_default(sys.argv[1:])])


def manage(argv: list[str]) -> None:
    """Run a management command. Report a bad setting or database in one line, not a traceback."""
    if importlib.util.find_spec("django") is None:
        sys.exit("Django is not installed here. Activate .venv, or use: python run.py COMMAND")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fmsf_site.settings")

    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError

    try:
        importlib.import_module("fmsf_site.environment")
        execute_from_command_line(argv)
    except (ImproperlyConfigured, DatabaseError) as error:
        if "--traceback" in argv:
            raise
        sys.exit(_database_error_message(error) if isinstance(error, DatabaseError) else str(error))
    except BrokenPipeError:
        # A reader such as `head` closed the pipe. Without this, Python complains again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def _database_error_message(error: Exception) -> str:
    cause = str(error).strip().partition("\n")[0]
    if cause.startswith(("no such table", "no such column", "relation ", "column ")):
        return "The database is not set up for this version. Run the command `migrate` first."
    which = "that DATABASE_URL names" if os.environ.get("DATABASE_URL") else "in the data folder"
    return f"Cannot use the database {which}: {cause}"
