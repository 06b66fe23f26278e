"""An organizer's forms, sent as a browser would."""

from html.parser import HTMLParser

from binder.models.log import Deed

ADMIN = "/admin/tournaments/tournament/"


class _Form(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._open = {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "input" and name and kind != "submit":
            if kind != "checkbox" or "checked" in attrs:
                self.values[name] = attrs.get("value", "on" if kind == "checkbox" else "")
        elif tag in ("select", "textarea"):
            self._open = name
            if tag == "textarea":
                self.values[name] = ""
        elif tag == "option" and ("selected" in attrs or self._open not in self.values):
            self.values[self._open] = attrs["value"]


def as_shown(page):
    """What the page's fields hold. A text area counts as empty."""
    (form := _Form()).feed(page.text)
    return form.values


def send(client, path, **changes):
    return client.post(path, as_shown(client.get(path)) | changes)


def settings_of(cup):
    return f"{ADMIN}{cup.pk}/change/"


def entrants_of(cup, page=""):
    return f"/admin/entrants/{cup.slug}/{page}"


def statuses(cup):
    return {str(entrant): entrant.status for entrant in cup.entrants.all()}


def logged():
    return "\n".join(f"{deed.who}: {deed.what}" for deed in Deed.objects.all())
