"""Pages and the API over HTTP, and matches over sockets."""

import os

import django
from channels.routing import ProtocolTypeRouter
from django.db import connection

from fmsf_site.server.pages import Pages

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fmsf_site.settings")
django.setup(set_prefix=False)

from fmsf_site.sockets import sockets  # noqa: E402  (It needs the apps to be loaded.)

if connection.vendor == "postgresql":
    # Commands go without the pool, which hides why a connection fails.
    connection.close()
    connection.settings_dict["OPTIONS"].setdefault("pool", {"min_size": 2, "max_size": 20})
    connection.settings_dict["CONN_HEALTH_CHECKS"] = True
else:
    connection.settings_dict["CONN_MAX_AGE"] = None  # A new one has to read the whole schema.

pages = Pages()
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
