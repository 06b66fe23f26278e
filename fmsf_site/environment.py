"""Read and validate the environment variables. A bad one is reported in one line."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
import platformdirs
import tzlocal
from django.core.exceptions import ImproperlyConfigured

from fmsf_site import CHECKOUT


def _url(name: str, example: str, *schemes: str) -> SplitResult | None:
    if not (text := os.environ.get(name, "").strip()):
        return None
    with suppress(ValueError):
        url = urlsplit(text)
        # Reading the port is what checks it.
        if url.scheme in schemes and url.port != 0 and (url.hostname or url.path):
            return url
    raise ImproperlyConfigured(f"{name} has to look like {example}")


def _public_url() -> str:
    example = "https://cards.example.org"
    url = _url("FMSF_PUBLIC_URL", example, "http", "https")
    if url is None:
        return ""
    if not url.hostname or url.path.strip("/") or url.query or url.username:
        raise ImproperlyConfigured(f"FMSF_PUBLIC_URL has to be an address alone, like {example}")
    # Browsers leave the usual port out of an origin.
    default_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(default_port)}"


def _data_dir() -> Path:
    default = CHECKOUT / "data" if CHECKOUT else platformdirs.user_data_path("fmsf", False)
    return Path(os.environ.get("FMSF_DATA_DIR") or default).expanduser().resolve()


def _stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Write a temporary file and link it, so that processes starting together agree on one key.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            temp_file = Path(scratch, "key")
            temp_file.touch(mode=0o600)
            temp_file.write_text(secrets.token_urlsafe(50))
            try:
                path.hardlink_to(temp_file)
            except FileExistsError:
                pass
            except OSError:  # A memory stick may not support hard links.
                temp_file.replace(path)
    if key := path.read_text().strip():
        return key
    raise ImproperlyConfigured(f"{path} is empty. Delete it, and a new key will be made.")


def _database() -> dict[str, Any]:
    example = "postgres://user:password@host:5432/name"
    database: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(DATA_DIR / "fmsf.sqlite3"),
    }
    if _url("DATABASE_URL", example, "postgres", "postgresql", "sqlite"):
        database = dict(dj_database_url.parse(os.environ["DATABASE_URL"].strip()))
    if not database["NAME"]:
        raise ImproperlyConfigured(f"DATABASE_URL has to name a database, like {example}")

    if "sqlite" in database["ENGINE"]:
        # Without all three, concurrent writers fail as "locked" instead of waiting.
        options = {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        }
    else:
        options = {"connect_timeout": 5}
    return {**database, "OPTIONS": options | database.get("OPTIONS", {})}


def _time_zone() -> str:
    if name := os.environ.get("FMSF_TIME_ZONE"):
        with suppress(LookupError, ValueError, OSError):
            return ZoneInfo(name).key
        raise ImproperlyConfigured("FMSF_TIME_ZONE has to name a zone, like America/New_York")
    with suppress(LookupError, ValueError, OSError):
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    return "UTC"


def _seconds(name: str, *, default: float, minimum: int, maximum: int) -> float:
    with suppress(ValueError):
        if minimum <= (seconds := float(os.environ.get(name) or default)) <= maximum:
            return seconds
    raise ImproperlyConfigured(f"{name} has to be a number of seconds, from {minimum} to {maximum}")


def _backups_kept() -> int:
    with suppress(ValueError):
        if (kept := int(os.environ.get("FMSF_BACKUPS_KEPT") or 14)) >= 0:
            return kept
    raise ImproperlyConfigured("FMSF_BACKUPS_KEPT has to be a whole number, or 0 for none")


def _log_format() -> str:
    if (name := os.environ.get("FMSF_LOG_FORMAT") or "plain") in ("plain", "json"):
        return name
    raise ImproperlyConfigured("FMSF_LOG_FORMAT has to be plain or json")


def _metrics_token() -> str:
    if 0 < len(token := os.environ.get("FMSF_METRICS_TOKEN", "").strip()) < 16:
        raise ImproperlyConfigured("FMSF_METRICS_TOKEN has to have 16 characters or more")
    return token


def _errors_to() -> list[str]:
    addresses = os.environ.get("FMSF_ERRORS_TO", "").replace(",", " ").split()
    if not all("@" in address for address in addresses):
        raise ImproperlyConfigured("FMSF_ERRORS_TO has to look like me@example.org,you@example.org")
    if addresses and not SMTP:
        raise ImproperlyConfigured("FMSF_ERRORS_TO needs FMSF_SMTP_URL, or no mail can be sent")
    return addresses


DATA_DIR = _data_dir()
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = os.environ.get("FMSF_SECRET_KEY") or _stored_secret_key(DATA_DIR)
except OSError as error:
    raise ImproperlyConfigured(
        f"Cannot use the data folder {DATA_DIR}: {error.strerror}. FMSF_DATA_DIR names another."
    ) from error

BACKUP_DIR = DATA_DIR / Path(os.environ.get("FMSF_BACKUP_DIR") or "backups").expanduser()
BACKUPS_KEPT = _backups_kept()
DEBUG = os.environ.get("FMSF_DEBUG") == "1"
PUBLIC_URL = _public_url()
DATABASE = _database()
_redis = _url("REDIS_URL", "redis://host:6379/0", "redis", "rediss")
REDIS_URL = _redis.geturl() if _redis else ""
SMTP = _url("FMSF_SMTP_URL", "smtp://user:password@host:587", "smtp", "smtps")
MAIL_FROM = os.environ.get("FMSF_MAIL_FROM", "")
ERRORS_TO = _errors_to()
LOG_FORMAT = _log_format()
METRICS_TOKEN = _metrics_token()
TIME_ZONE = _time_zone()
BOT_PACE = _seconds("FMSF_BOT_PACE", default=1.5, minimum=0, maximum=60)
IDLE_LIMIT = _seconds("FMSF_IDLE_LIMIT", default=180, minimum=1, maximum=86_400)
