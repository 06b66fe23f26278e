"""The site's settings, kept away from real data."""

import atexit
import gc
import os
import shutil
import sys
import tempfile
import uuid

# Every worker and server would otherwise compile the whole project for itself.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(50_000)

_folder = tempfile.mkdtemp(prefix="fmsf-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("FMSF_")]:
    if not _name.startswith("FMSF_TEST_"):
        del os.environ[_name]
os.environ |= {"FMSF_DATA_DIR": _folder, "FMSF_TIME_ZONE": "UTC"}

from fmsf_site.settings import *  # noqa: E402, F403
from fmsf_site.settings import CHANNEL_LAYERS, DATABASES, STORAGES  # noqa: E402

# A file rather than memory, so that the race tests meet SQLite's real locks.
_name = f"fmsf_test_{uuid.uuid4().hex[:8]}"
_is_sqlite = "sqlite" in DATABASES["default"]["ENGINE"]
DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/{_name}" if _is_sqlite else _name}
if _is_sqlite:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
if "CONFIG" in CHANNEL_LAYERS["default"]:  # Workers share a Redis.
    CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = _name

# Only a real server collects the files that a manifest lists.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Nobody takes tasks from this broker. Real workers run in tests/server and tests/browser.
CELERY_BROKER_URL = "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = {}
