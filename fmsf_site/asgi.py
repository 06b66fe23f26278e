"""Pages and the API over HTTP, and matches over sockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application
from django.db import connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fmsf_site.settings")
pages = get_asgi_application()

from fmsf_site.sockets import sockets  # noqa: E402  (It needs the apps to be loaded.)

if connection.vendor == "postgresql":
    # Each request has a thread of its own, so a crowd would otherwise use up the database's
    # connections. Commands go without the pool, which hides why a connection fails.
    connection.close()
    connection.settings_dict["OPTIONS"].setdefault("pool", {"min_size": 2, "max_size": 20})
    connection.settings_dict["CONN_HEALTH_CHECKS"] = True

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
