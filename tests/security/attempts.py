"""One request by one person, and what it changed. Each is rolled back."""

import json
import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import Client

from tests.support.organizer_forms import as_shown

_WRITE = re.compile(r'\s*(?:INSERT|UPDATE|DELETE)\b[A-Z ]*"?([a-z_]+)')
_FORM, _JSON = "application/x-www-form-urlencoded", "application/json"


class Outcome(NamedTuple):
    response: HttpResponse
    changed: set[str]
    """Tables, and "login" if the browser was signed in or out."""

    def got_through(self, row):
        if row.verb in ("GET", "ASK"):
            return self.response.status_code < 300
        return self.response.status_code < 400 and bool(self.changed)


class Browsers:
    def __init__(self, sessions):
        self._sessions = sessions
        self._client = Client()  # One for all, since each loads the middleware anew.

    def attempt(self, row, person, *, from_another_site=False):
        self._client.cookies.clear()
        if session := self._sessions.get(person):
            self._client.cookies[settings.SESSION_COOKIE_NAME] = session
        self._client.handler.enforce_csrf_checks = from_another_site
        written = set()

        def note_writes(execute, sql, *details):
            written.update(_WRITE.findall(sql))
            return execute(sql, *details)

        with transaction.atomic():
            with connection.execute_wrapper(note_writes):
                kind = _JSON if row.body.startswith("{") else _FORM
                response = self._client.generic(row.method, row.address, row.body, kind)
            after = {table: _contents(table) for table in written - {"django_session"}}
            transaction.set_rollback(True)
        changed = {table for table, rows in after.items() if rows != _contents(table)}
        left_with = response.wsgi_request.session
        if left_with.session_key != session and (session or SESSION_KEY in left_with):
            changed.add("login")
        return Outcome(response, changed)

    def completed(self, row):
        """With its `...` replaced by what the site offers to somebody who is allowed."""
        if not row.body.startswith("..."):
            return row
        given, person = row.body.removeprefix("..."), (row.allowed or ["owner"])[0]
        if row.address.startswith("/api/"):
            preview = self.attempt(row._replace(body=given), person).response.json()
            assert "seal" in preview, preview
            return row._replace(
                body=json.dumps(json.loads(given or "{}") | {"seal": preview["seal"]})
            )
        page = self.attempt(row._replace(verb="GET", body=""), person).response
        return row._replace(body=urlencode(as_shown(page) | dict(parse_qsl(given))))


def _contents(table):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1')
        return cursor.fetchall()
