"""The ASGI application: pages and the API over HTTP, and matches over sockets."""

import os

import django
from channels.routing import ProtocolTypeRouter
from django.db import connection

from fmsf_site.core.static_files import with_static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fmsf_site.settings")
django.setup(set_prefix=False)

# These imports need the apps to be loaded.
from fmsf_site.server.http_handler import HttpHandler  # noqa: E402
from fmsf_site.server.socket_auth import socket_application  # noqa: E402
from fmsf_site.server.worker_revalidation import WorkerRevalidation  # noqa: E402

if connection.vendor == "postgresql":
    # Commands go without the pool, which hides why a connection fails.
    connection.close()
    # Left to itself, it makes a request wait 30 s in an outage, and tries ever more seldom.
    pool = {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 2}
    connection.settings_dict["OPTIONS"].setdefault("pool", pool)
    connection.settings_dict["CONN_HEALTH_CHECKS"] = True
else:
    connection.settings_dict["CONN_MAX_AGE"] = None  # A new one has to read the whole schema.

application = ProtocolTypeRouter(
    {"http": with_static_files(WorkerRevalidation(HttpHandler())), "websocket": socket_application}
)
