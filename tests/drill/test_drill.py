"""The short form of the drill, and controls that show that its audit can fail."""

from collections import defaultdict
from dataclasses import replace

import pytest

from tests.drill.audit import audit
from tests.drill.runner import run_drill

pytestmark = pytest.mark.own_services

A_PLAYED_MATCH = "(SELECT min(id) FROM games_match WHERE status = 'over' AND rated)"
A_TRADED_COPY = "(SELECT min(id) FROM binder_copy WHERE trade_id > 0)"
DOUBLE_A_COPY = (
    "INSERT INTO binder_copy (owner_id, character_id, self_reported, gained_at)"
    " SELECT owner_id, character_id, false, now() FROM binder_copy"
)
DAMAGE = {
    "a lost last move": (
        f"UPDATE games_match SET seq = seq - 1 WHERE id = {A_PLAYED_MATCH};"
        "DELETE FROM games_move m USING games_match g WHERE g.id = match_id AND m.seq = g.seq",
        "is not what is stored",
    ),
    "a doubled move": (
        "UPDATE games_move m SET record = first.record FROM games_move first"
        " WHERE first.match_id = m.match_id AND first.seq = 0 AND m.seq = 1",
        "does not replay",
    ),
    "another winner": (
        f"UPDATE games_match SET winners = '[]' WHERE id = {A_PLAYED_MATCH}",
        "is not what is stored",
    ),
    "a loss on time": (
        f"UPDATE games_seat SET departure = 'clock' WHERE match_id = {A_PLAYED_MATCH}",
        "is out, by clock",
    ),
    "an unfinished match": (
        f"UPDATE games_match SET status = 'playing' WHERE id = {A_PLAYED_MATCH}",
        "never finished",
    ),
    "a lost redemption": (
        "DELETE FROM binder_redemption WHERE id = (SELECT min(id) FROM binder_redemption)",
        "Lost: the redemption",
    ),
    "a lost card": (f"DELETE FROM binder_copy WHERE id = {A_TRADED_COPY}", "Lost: the card"),
    "a doubled card": (f"{DOUBLE_A_COPY} LIMIT 1", "Doubled, or never shown: the card"),
    "half a trade": (
        "UPDATE binder_copy c SET owner_id = proposer_id + recipient_id - owner_id"
        f" FROM binder_trade t WHERE t.id = trade_id AND c.id = {A_TRADED_COPY}",
        "Lost: the traded card",
    ),
    "a lost trade": ("UPDATE binder_trade SET outcome = ''", "Lost: the trade "),
    "an unfinished tournament": (
        "UPDATE tournaments_tournament SET status = 'running' WHERE slug = 'cup-0'",
        "cup-0 never finished",
    ),
    "a lost prize": ("DELETE FROM tournaments_award", "Lost: the prize"),
    "a doubled prize": (f"{DOUBLE_A_COPY} WHERE occasion <> '' LIMIT 1", "'champion'"),
    "a result rated twice": ("UPDATE tournaments_standing SET played = played + 1", "The rating"),
}


def with_every_press_armed(client_log):
    def armed(view):
        return view | {"armed": next((m for m in view["moves"] if m["do"] == "press"), None)}

    return {"views": {who: list(map(armed, views)) for who, views in client_log.views.items()}}


# Here the database is left as it is, and the clients are made to have seen something else.
DISCORD = {
    "a view that went back": (
        lambda client_log: {"views": {who: views[::-1] for who, views in client_log.views.items()}},
        "go backwards",
    ),
    "a move that nobody sent": (lambda _: {"sent": defaultdict(list)}, "was not sent"),
    "a lost held move": (
        lambda client_log: {
            "held": {id: [(10**6, m) for _, m in client_log.sent[id]] for id in client_log.sent}
        },
        "was lost",
    ),
    "a lost armed Press": (with_every_press_armed, "missed its window"),
    "a Press that nobody armed": (lambda _: {"armed": defaultdict(list)}, "had not armed"),
    "a code given twice": (
        lambda client_log: {"redemptions": client_log.redemptions * 2},
        "as new twice",
    ),
}


@pytest.fixture(scope="module")
def aftermath(tmp_path_factory):
    with run_drill(tmp_path_factory.mktemp("drill")) as log_and_database:
        yield log_and_database


def test_nothing_that_was_shown_is_lost_or_doubled_and_everything_finishes(aftermath):
    assert list(audit(*aftermath)) == []


def test_rated_and_tournament_matches_had_held_moves_and_armed_presses(aftermath):
    client_log, database = aftermath
    armed = {match for (match, _), views in client_log.views.items() for v in views if v["armed"]}
    for kind in ("rated", "occasion <> ''"):
        matches = {id for (id,) in database.execute(f"SELECT id FROM games_match WHERE {kind}")}
        assert any(client_log.held[match] for match in matches), kind
        assert armed & matches, kind


@pytest.mark.parametrize(("damage", "finding"), DAMAGE.values(), ids=DAMAGE)
def test_the_audit_catches(aftermath, damage, finding):
    client_log, database = aftermath
    with database.transaction(force_rollback=True):
        database.execute(damage)
        assert any(finding in each for each in audit(client_log, database))


@pytest.mark.parametrize(("changes", "finding"), DISCORD.values(), ids=DISCORD)
def test_the_audit_also_catches(aftermath, changes, finding):
    client_log, database = aftermath
    assert any(
        finding in each for each in audit(replace(client_log, **changes(client_log)), database)
    )
