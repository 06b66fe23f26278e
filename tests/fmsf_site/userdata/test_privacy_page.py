"""The privacy page accounts for all that is stored. Whoever stores more has to add it there."""

import re

import pytest
from django.apps import apps

from fmsf_site.accounts.models import User
from fmsf_site.userdata.privacy_page import cookies
from tests.support.site import PASSWORD, ROOT

ABOUT_A_USER = {
    "Your name on the site": "User.id User.username User.name_key User.lookalike_key",
    "any earlier ones": "FormerName.user User.has_new_name",
    "when you joined and last signed in": "User.date_joined User.last_login",
    "the account is suspended": "User.is_active",
    "password and recovery code": "User.password User.kept_session_hash User.recovery_digest",
    "An e-mail address is stored only": "User.email EmailAddress.user",
    "makes you a guest": "User.is_guest",
    "A new guest's browser": "User.browser_key",
    "Your cards, finished sets, wishes": "Copy.owner FinishedSet.user Wish.user",
    "and trades": "Trade.proposer Trade.recipient",
    "whether you share your binder": "Collector.user",
    "Each code that you used": "Redemption.user",
    "Every move of your matches": "Seat.user",
    "your results and ratings": "Standing.user SeasonStanding.user RunningTotal.player "
    "RunningTotal.rival RunningTotal.audience",
    "decks that you build": "Deck.owner",
    "Your entries, results and prizes": "Entrant.user Award.given_to",
    "Whom you have blocked, and names that you have reported": "Block.blocker Report.reporter",
    "any block or report about you": "Block.blocked Report.player",
    "API tokens, two-step sign-in keys": "ApiToken.user Authenticator.user",
    "staff rights": "User.is_staff User.is_superuser User_groups.user User_user_permissions.user",
    "the tournaments that you run": "Tournament_organizers.user",
    "your changes in the admin": "LogEntry.user",
    "When you were online": "Contact.user_id",
    "Signing out leaves a short-lived note": "Dismissal.user_id",
}
"""Words on the page, and the columns that they stand for."""

IN_A_BROWSER = {
    "known_browsers.py": "known_browser",
    "pending_codes.py": "waiting_ticket",
    "pouch.js": "codes that you entered with no signal",
    "worker.js": "a copy of the page",
    "switches.js": "your settings at the table",
    "calls.js": "tournament calls you have closed",
    "booth.js": "the booth's next codes",
}
"""Each file that stores something there, and the page's words for it."""

STORES = re.compile(
    r"set_(signed_)?cookie\(|document\.cookie *=|cookieStore"
    r"|(local|session)Storage|indexedDB\.open|caches\.open"
)


@pytest.fixture
def page(client):
    return client.get("/privacy/").text


def test_every_column_about_a_user_is_accounted_for(page):
    stored = {
        f"{model.__name__}.{column.name}"
        for model in apps.get_models(include_auto_created=True)
        for column in model._meta.concrete_fields
        if User in (model, column.related_model) or column.name == "user_id"
    }
    assert stored == set(" ".join(ABOUT_A_USER.values()).split())
    assert [words for words in ABOUT_A_USER if words not in page] == []


def test_everything_stored_in_a_browser_is_accounted_for(page):
    sources = [
        path
        for folder in ("collections", "fmsf_site", "games", "tournaments")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".js")
    ]
    uses = {path: STORES.findall(path.read_text(encoding="utf-8")) for path in sources}
    assert {path.name for path, found in uses.items() if found} == set(IN_A_BROWSER)
    assert all(len(found) <= 1 for path, found in uses.items() if path.suffix == ".py")
    assert [words for words in IN_A_BROWSER.values() if words not in page] == []


def test_the_cookies_that_are_set_last_as_long_as_it_says(client, user):
    client.get("/accounts/login/")
    client.post("/accounts/login/", {"login": user.username, "password": PASSWORD})
    given = {name: cookie["max-age"] for name, cookie in client.cookies.items()}
    assert {"sessionid", "csrftoken", "known_browser"} <= given.keys()
    assert given.items() <= {cookie.name: cookie.seconds for cookie in cookies()}.items()


def test_its_periods_follow_the_settings(client, settings):
    settings.FMSF_GUEST_DAYS, settings.FMSF_GUEST_DAYS_WITH_CARDS = 3, 77
    settings.FMSF_BACKUPS_KEPT = 5
    page = client.get("/privacy/").text
    assert "3 days after the last visit, or 77 days" in page
    assert "its last 5 nightly copies" in page
    settings.FMSF_BACKUPS_KEPT = 0
    assert "makes none by itself" in client.get("/privacy/").text


def test_it_leads_to_the_download_the_deletion_and_the_owner(client, set_site):
    set_site(contact="hello@example.org")
    answer = client.get("/privacy/")
    main = answer.text.partition("<main")[2].partition("</main>")[0]
    links = ["/accounts/data/", "/accounts/delete/", "mailto:hello@example.org"]
    assert re.findall(r'href="([^"]+)"', main) == links
    assert not answer.cookies
