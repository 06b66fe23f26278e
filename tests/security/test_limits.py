"""docs/limits.md states every limit that the code has, at the value that it has there."""

import re
from datetime import timedelta
from pkgutil import resolve_name

import pytest

from fmsf_site import limit_settings
from tests.support.site import ROOT

# Each row of the page, with its settings and constants in the order in which it states them.
ROWS = {
    "URL and headers": ["FMSF_MAX_HEAD_BYTES"],
    "Sending a request": ["FMSF_REQUEST_IDLE_TIMEOUT", "FMSF_REQUEST_TIMEOUT"],
    "Form or API body": ["DATA_UPLOAD_MAX_MEMORY_SIZE", "DATA_UPLOAD_MAX_NUMBER_FIELDS"],
    "Upload": ["FMSF_MAX_REQUEST_BYTES", "FMSF_MAX_UPLOAD_FILES"],
    "Upload to the import of cards": ["FMSF_MAX_IMPORT_BYTES", "FMSF_MAX_IMPORT_FILES"],
    "JSON nesting": ["fmsf_site.core.json_depth.MAX_LEVELS"],
    "Search text": ["binder.views.trades.MAX_SEARCH_LENGTH"],
    "Search in a tournament": ["tournaments.presenters.tabs.LONGEST_QUERY_VALUE"],
    "Wait that a polling page is asked for": ["fmsf_site.core.polling.LONGEST_INTERVAL"],
    "API requests per account": ["FMSF_API_REQUESTS", "FMSF_API_WINDOW"],
    "Queue for pages and the API": ["FMSF_QUEUE_WAIT", "FMSF_QUEUE_LENGTH"],
    "Queues for passwords, downloads and imports": [
        "FMSF_SLOW_QUEUE_WAIT",
        "FMSF_SLOW_QUEUE_LENGTH",
    ],
    "A short queue": ["FMSF_AUDIENCE", "FMSF_AUDIENCE_PATIENCE"],
    "Picture": [
        "FMSF_MAX_PICTURE_BYTES",
        "FMSF_MAX_PICTURE_PIXELS",
        "binder.images.MAX_SIDE_PIXELS",
        "binder.images.MAX_STORED_BYTES",
    ],
    "Code list": ["FMSF_MAX_BATCH", "FMSF_MAX_SHEET_BYTES"],
    "Card list": ["binder.services.binder_csv.MAX_ROWS"],
    "Owner's sheet of cards or events": [
        "binder.services.imports.sheet_import.MAX_ROWS",
        "binder.services.imports.performer_names.MAX_LIST_LENGTH",
    ],
    "ZIP or folder of pictures": [
        "fmsf_site.core.file_bundles.MAX_ENTRIES",
        "fmsf_site.core.file_bundles.MAX_UNPACKED_BYTES",
        "fmsf_site.core.file_bundles.MAX_COMPRESSION",
    ],
    "Pictures kept for a preview": ["binder.services.imports.picture_sources.MAX_PENDING_AGE"],
    "Entrant list": [
        "tournaments.systems.validation.MAX_ENTRANTS",
        "tournaments.roster.entrant_import.reader.MAX_NAME_LENGTH",
    ],
    "Any list": [
        "fmsf_site.core.spreadsheets.sheets.MAX_COLUMNS",
        "fmsf_site.core.spreadsheets.headings.MAX_HEADING_ROW",
    ],
    "Workbook": [
        "fmsf_site.core.spreadsheets.workbooks.MAX_PARTS",
        "fmsf_site.core.spreadsheets.workbooks.MAX_GROWTH",
    ],
    "Import preview": [
        "fmsf_site.core.spreadsheets.statuses.MAX_STATUS_QUESTIONS",
        "fmsf_site.core.spreadsheets.unused_columns.MAX_CATEGORIES",
        "fmsf_site.core.spreadsheets.unused_columns.MAX_NOTES",
    ],
    "Lists kept for previews": ["fmsf_site.core.spreadsheets.uploads.MAX_CACHED_UPLOADS"],
    "Unpacking an upload": [
        "fmsf_site.core.sandbox.MAX_MEMORY",
        "FMSF_UNPACKING_TIME",
        "FMSF_UNPACKING_TIME_FOR_CODES",
    ],
    "Deck list": [
        "games.fencing.deck_lists.MAX_LINES",
        "games.fencing.deck_lists._MAX_LINE_LENGTH",
    ],
    "Record file": ["FMSF_MAX_RECORDS_BYTES", "FMSF_MAX_RECORD_BYTES"],
    "Tournament record values": [
        "tournaments.systems.reading._MAX_POINTS",
        "tournaments.systems.reading._MAX_SCORE",
        "tournaments.systems.reading._MAX_ID_LENGTH",
    ],
    "Backup": ["FMSF_MAX_BACKUP_ROW_BYTES", "FMSF_MAX_BACKUP_COMPRESSION"],
    "PDF of slips": ["FMSF_SLIPS_PER_FILE"],
    "New accounts per address": [
        "FMSF_SIGN_UPS_AN_HOUR_PER_ADDRESS",
        "FMSF_GUESTS_AN_HOUR_PER_ADDRESS",
    ],
    "Absent guest": ["FMSF_GUEST_DAYS", "FMSF_GUEST_DAYS_WITH_CARDS"],
    "A guest's link to another browser": ["FMSF_GUEST_LINK_MINUTES"],
    "Reset mails per recipient": ["FMSF_RESET_MAILS_AN_HOUR"],
    "Password forms": ["FMSF_PASSWORD_CHANGES_A_MINUTE", "FMSF_CONFIRMATIONS_A_MINUTE"],
    "API tokens": ["FMSF_TOKENS_PER_USER", "fmsf_site.accounts.models.MAX_TOKEN_NAME"],
    "Data downloads": ["FMSF_DOWNLOADS_AN_HOUR"],
    "Name reports": ["FMSF_REPORTS_A_DAY", "FMSF_REPORTS_A_DAY_BY_GUESTS"],
    "Wrong guesses per account or guest": ["FMSF_MISSES_PER_ACCOUNT", "FMSF_GUESSING_WINDOW"],
    "Wrong guesses per address": ["FMSF_MISSES_PER_ADDRESS", "FMSF_MISSES_WHEN_SUSPECT"],
    "Known browsers": ["FMSF_MISSES_BY_KNOWN_BROWSERS", "FMSF_ACCOUNTS_PER_BROWSER"],
    "Wrong guesses by all guests": ["FMSF_MISSES_BY_GUESTS"],
    "Misspellings by guests while a stage word runs": [
        "FMSF_SPELLINGS_PER_ADDRESS",
        "FMSF_SPELLINGS_BY_GUESTS",
    ],
    "Well-formed wrong codes in one entry by a guest": ["FMSF_MISSES_PER_GUEST_ENTRY"],
    "Pasted phrases tried as stage words": ["FMSF_MISSES_FOR_PHRASES"],
    "Pasted codes": ["FMSF_CODES_AT_ONCE", "FMSF_MAX_PASTE"],
    "Guests' share of a code": ["FMSF_CROWD_USES"],
    "Codes waiting for a visitor's sign-up": [
        "FMSF_CODES_AT_ONCE",
        "FMSF_MAX_WAITING_BYTES",
        "binder.services.pending_codes.MAX_AGE",
        "FMSF_PENDING_CODE_SECONDS",
    ],
    "All waiting entries": ["FMSF_CODES_KEPT_AN_HOUR_PER_ADDRESS", "FMSF_MAX_WAITING_ENTRIES"],
    "Stated age of an offline code": ["binder.api.redemptions._MAX_WAIT_SECONDS"],
    "Batch": ["FMSF_MAX_BATCH", "FMSF_MAX_GRACE_HOURS"],
    "Season minted at once": [
        "FMSF_MAX_SEASON_SLIPS",
        "FMSF_MAX_SEASON_BATCHES",
        "FMSF_MAX_EXTRA_DAYS",
    ],
    "Imported code": ["binder.code_extraction.MAX_CODE_LENGTH"],
    "Stage word": [
        "binder.code_extraction.MAX_CODE_LENGTH",
        "FMSF_MAX_WORD_MINUTES",
        "FMSF_WORD_STARTS_AN_HOUR",
    ],
    "Rotating code": ["FMSF_ROTATION_SECONDS", "FMSF_ROTATING_CODE_SECONDS"],
    "Self-reported copies": ["FMSF_MAX_PAPER_COPIES"],
    "Trade offer": ["FMSF_CARDS_PER_SIDE", "FMSF_OFFER_DAYS"],
    "Unaccepted offers": ["FMSF_OFFERS_A_DAY", "FMSF_OFFERS_A_DAY_TO_ONE_FAN"],
    "Suggested trade partners": ["binder.presenters.trades.MAX_MATCHES"],
    "Seats": ["games.rules.registry.MAX_SEATS"],
    "Unfinished tables": ["FMSF_TABLES_PER_USER"],
    "Deserted open table": [
        "FMSF_OPEN_TABLE_SECONDS",
        "FMSF_QUICK_TABLE_SECONDS",
        "games.matches.services.cleanup.KEPT_FOR",
    ],
    "Deserted match": ["FMSF_DESERTED_MATCH_SECONDS"],
    "Clock": ["FMSF_MIN_CLOCK", "FMSF_MAX_CLOCK", "FMSF_MAX_INCREMENT"],
    "Idle limit on one move": ["FMSF_IDLE_LIMIT", "FMSF_IDLE_LIMIT_ALONE"],
    "Silence that stops the clocks": ["games.matches.downtime.MAX_GAP"],
    "Press window": ["FMSF_MAX_PRESS_WINDOW"],
    "Rated results between two players": [
        "games.matches.services.rated_limits.MAX_RATED_RESULTS",
        "games.matches.services.rated_limits.RESULTS_PERIOD",
    ],
    "Rated matches called off": [
        "games.matches.services.rated_limits.MAX_ABORTS",
        "games.matches.services.rated_limits.ABORTS_PERIOD",
        "games.matches.services.rated_limits.ABORT_COOLDOWN",
    ],
    "Decks": [
        "FMSF_DECKS_PER_USER",
        "FMSF_CARDS_IN_A_DRAFT",
        "games.fencing.services.MAX_NAME_LENGTH",
        "games.models.MAX_DECK_KEY",
    ],
    "Phrases": ["FMSF_PHRASES_AT_ONCE", "FMSF_PHRASES_A_MINUTE"],
    "Socket message size": ["FMSF_MAX_MESSAGE_BYTES", "FMSF_MAX_FRAME_BYTES"],
    "Socket backlog": [
        "fmsf_site.server.websocket_protocol.MAX_FRAGMENTS",
        "fmsf_site.server.websocket_protocol.MAX_UNSENT_BYTES",
    ],
    "Socket messages per process": ["FMSF_MESSAGES_AT_ONCE", "FMSF_MESSAGES_A_SECOND"],
    "Open sockets per process": ["FMSF_SOCKETS_PER_USER", "FMSF_SOCKETS_PER_ADDRESS"],
    "Entrants": [
        "tournaments.systems.validation.MAX_ENTRANTS",
        "tournaments.systems.validation.MAX_ALL_PLAY_ALL",
    ],
    "Swiss": [
        "tournaments.systems.validation.MAX_SWISS_ROUNDS",
        "tournaments.systems.validation.MAX_TABLE_SIZE",
    ],
    "Start": ["FMSF_MAX_YEARS_AHEAD"],
    "Paper table": ["FMSF_PAPER_TABLE_MINUTES"],
}
PACKAGES = ["collections/binder", "fmsf_site", "games", "tournaments"]
LIMIT = re.compile(r"^(_?(?:MOST|LONGEST|LARGEST|MAX)(?:_\w+)?)(?:: .+)? = ", re.MULTILINE)
RULES_AND_BOTS = ("games.rules.", "games.bots.")
# How much is worked on or drawn at once, which refuses nobody anything.
NOT_LIMITS = {
    "binder.admin.batches.MAX_CODES_SHOWN",
    "binder.admin.codes.MAX_REDEMPTIONS_SHOWN",
    "binder.admin.redemptions.MAX_INLINE_REDEMPTIONS",
    "binder.presenters.redemption_charts.MAX_UNCACHED",
    "binder.views.trades.MAX_PAST_TRADES",
    "fmsf_site.accounts.services.moderation.MAX_CASES_SHOWN",
    "games.live.consumer.MAX_UNSENT_PHRASES",
    "games.live.hub.MAX_HANDOVER_SECONDS",
    "games.lobby.presenters.MAX_LISTED",
    "games.lobby.presenters.MAX_WATCHABLE",
    "binder.presenters.redemption_charts.MAX_BARS",
    "fmsf_site.userdata.guest_expiry.MAX_AT_ONCE",
    "tournaments.presenters.tabs.LARGEST_WHOLE_BRACKET",
    "tournaments.services.proposals.MAX_PLACES",
    "tournaments.services.clones._MAX_STEM_LENGTH",
    "tournaments.services.ratings.incremental.MAX_NEW_RESULTS",
    "tournaments.services.ratings.replay.MAX_STEPS",
    "tournaments.systems.swiss_pairs._MAX_CANDIDATES",
    "tournaments.systems.swiss_large_tables._MAX_BRANCHES",
}
SIZES = {"KB": 2**10, "MB": 2**20, "GB": 2**30, "megapixel": 10**6}
TIMES = {"second": 1, "minute": 60, "hour": 60 * 60, "day": 24 * 60 * 60}
QUANTITY = re.compile(rf"(\d[\d,]*(?:\.\d+)?)(?: ({'|'.join(SIZES | TIMES)}))?")


def documented_rows():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    tables = re.findall(r"(?m)^\| what \| limit \|\n.+\n((?:\|.+\n)+)", page)
    return dict(re.findall(r"(?m)^\| (.+?) \| (.+) \|$", "".join(tables)))


def limits_in_the_code():
    yield from filter(str.isupper, vars(limit_settings))
    for package in (ROOT / folder for folder in PACKAGES):
        for file in package.rglob("*.py"):
            module = ".".join(file.relative_to(package.parent).with_suffix("").parts)
            yield from (f"{module}.{name}" for name in LIMIT.findall(file.read_text("utf-8")))


def value_of(name):
    value = resolve_name(name) if "." in name else getattr(limit_settings, name)
    return value.total_seconds() if isinstance(value, timedelta) else value


def values_in(quantities, name):
    """Times are in seconds, unless the setting's name has another unit."""
    own_unit = next((TIMES[unit] for unit in TIMES if f"_{unit.upper()}S" in name), 1)
    for digits, unit in quantities:
        factor = TIMES[unit] / own_unit if unit in TIMES else SIZES.get(unit, 1)
        yield float(digits.replace(",", "")) * factor


def test_every_limit_has_a_row():
    found = {name for name in limits_in_the_code() if not name.startswith(RULES_AND_BOTS)}
    missing = found - NOT_LIMITS - {name for names in ROWS.values() for name in names}
    assert not missing, "Add these to docs/limits.md, and to ROWS."


def test_every_row_of_the_page_is_checked():
    assert documented_rows().keys() == ROWS.keys()


@pytest.mark.parametrize("row", ROWS)
def test_a_row_states_the_values_in_the_code(row):
    unread = iter(QUANTITY.findall(documented_rows()[row]))
    for name in ROWS[row]:
        assert value_of(name) in values_in(unread, name), name
