"""An import's form of choices, filled in as a browser would."""

from html.parser import HTMLParser


class _Choices(HTMLParser):
    """What a browser would send of the form of choices, and what it could choose."""

    def __init__(self, page):
        super().__init__()
        self.sent, self.offered, self._name, self._value = {}, {}, None, None
        self.feed(page.text.partition('class="list-choices"')[2].partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        said = dict(attributes)
        self._name = said.get("name", self._name)
        if said.get("type") == "hidden" or "selected" in said:
            self.sent[self._name] = said["value"]
        if tag == "option" or said.get("type") == "radio":
            self._value = said["value"]

    def handle_data(self, text):
        if text.strip() and self._value is not None:
            self.offered[self._name, text.strip()], self._value = self._value, None


def choose(client, page, **labels):
    """Pick options by how they begin, and send the form without the file."""
    form = _Choices(page)
    for key, label in labels.items():
        form.sent[f"choose:{key}"] = next(
            value
            for (name, shown), value in form.offered.items()
            if name == f"choose:{key}" and shown.startswith(label)
        )
    return client.post(page.request["PATH_INFO"], form.sent)
