"""What the clients were shown, against what is stored. Each check yields what it finds wrong."""

from collections import Counter, defaultdict

from tests.drill import scenario
from tests.drill.audit_matches import match_findings


def audit(client_log, database):
    yield from client_log.surprises
    for check in [_codes, _trades, _binders, _prizes, unfinished, match_findings]:
        yield from check(client_log, database)


def unfinished(client_log, database):
    """What the site still has to do by itself, once the clients have gone."""
    for (match,) in database.execute("SELECT id FROM games_match WHERE status = 'playing'"):
        yield f"Match {match} never finished."
    for (slug,) in database.execute(
        "SELECT slug FROM tournaments_tournament WHERE starts_at < now() AND status <> 'finished'"
    ):
        yield f"Tournament {slug} never finished."
    yield from _ratings(client_log, database)


def _codes(client_log, database):
    stored = database.execute(
        "SELECT username, text FROM binder_redemption"
        " JOIN binder_code c ON c.id = code_id JOIN accounts_user u ON u.id = user_id"
    ).fetchall()
    shown = {(fan, code) for fan, code, _, status in client_log.redemptions if status < 300}
    yield from _differences("redemption", shown, stored)

    uses = Counter(code for _, code in stored)
    for code, card in {(code, card) for _, code, card, _ in client_log.redemptions}:
        if uses[code] != scenario.USES[card]:
            yield f"Code {code} has {scenario.USES[card]} uses, and was used {uses[code]} times."
    as_new = Counter(
        (fan, code) for fan, code, _, status in client_log.redemptions if status == 201
    )
    yield from (f"{both} was answered as new twice." for both, times in as_new.items() if times > 1)


def _trades(client_log, database):
    accepted = database.execute("SELECT id FROM binder_trade WHERE outcome = 'accepted'")
    yield from _differences("trade", [(trade.id,) for trade in client_log.trades], accepted)
    shown = [(trade.id, to, card) for trade in client_log.trades for card, _, to in trade.moves]
    yield from _differences("traded card", shown, _copies(database, "trade_id", "trade_id > 0"))


def _binders(client_log, database):
    won = {(fan, card, code) for fan, code, card, status in client_log.redemptions if status < 300}
    shown = Counter((fan, card) for fan, card, _ in won)
    shown.update((champion, scenario.PRIZE) for champion in client_log.champions.values())
    for trade in client_log.trades:
        for card, giver, taker in trade.moves:
            shown[giver, card] -= 1
            shown[taker, card] += 1
    stored = [(fan, card) for _, fan, card in _copies(database, "copy.id", "true")]
    yield from _differences("card", shown.elements(), stored)


def _prizes(client_log, database):
    awards = database.execute(
        "SELECT slug, username FROM tournaments_award"
        " JOIN tournaments_entrant e ON e.id = entrant_id"
        " JOIN tournaments_tournament t ON t.id = tournament_id"
        " JOIN binder_copy c ON c.id = copy_id JOIN accounts_user u ON u.id = owner_id"
    )
    yield from _differences("prize", client_log.champions.items(), awards)


def _ratings(client_log, database):
    shown, stored = defaultdict(lambda: [0, 0]), {}
    for game, players, winners in client_log.contests:
        for name in players:
            shown[game, name][0] += 1
            shown[game, name][1] += winners == [name]
    for game, name, *tally in database.execute(
        "SELECT game, username, played, won FROM tournaments_standing"
        " JOIN tournaments_leaderboard b ON b.id = leaderboard_id"
        " JOIN accounts_user u ON u.id = user_id"
    ):
        stored[game, name] = tally
    for line in {*shown, *stored}:
        if (tally := stored.get(line)) != shown[line]:
            yield f"The rating of {line} counts {tally} played and won, not {shown[line]}."


def _copies(database, column, condition):
    return database.execute(
        f"SELECT {column}, username, slug FROM binder_copy copy"
        " JOIN binder_character c ON c.id = character_id JOIN accounts_user u ON u.id = owner_id"
        f" WHERE {condition}"
    )


def _differences(kind, shown, stored):
    shown, stored = Counter(shown), Counter(stored)
    yield from (f"Lost: the {kind} {thing}." for thing in shown - stored)
    yield from (f"Doubled, or never shown: the {kind} {thing}." for thing in stored - shown)
