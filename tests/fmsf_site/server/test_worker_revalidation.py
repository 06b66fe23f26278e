from asgiref.sync import async_to_sync

from binder.models import site_settings
from fmsf_site.server.worker_revalidation import WorkerRevalidation

PATH = "/service-worker.js"


def answer(etag, path=PATH):
    """The status that the event loop gives, or "view" if it passes the request on."""
    sent = []

    async def send(message):
        sent.append(message.get("status"))

    async def view(scope, receive, send):
        sent.append("view")

    scope = {"path": path, "method": "GET", "headers": [(b"if-none-match", etag.encode())]}
    async_to_sync(WorkerRevalidation(view).__call__)(scope, None, send)
    return sent[0]


def test_only_a_worker_that_is_known_to_be_current_skips_the_view(client, set_site, monkeypatch):
    old = client.get(PATH)["ETag"]
    assert [answer(old), answer('"other"'), answer(old, "/")] == [304, "view", "view"]

    set_site(name="The Rusty Blades")
    assert [answer(old), answer("")] == ["view", "view"]
    new = client.get(PATH)["ETag"]
    assert [answer(old), answer(new)] == ["view", 304]

    monkeypatch.setattr(site_settings, "KEPT_SECONDS", 0)  # Another process may have changed them.
    assert answer(new) == "view"
