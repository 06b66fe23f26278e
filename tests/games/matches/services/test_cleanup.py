from games.matches import downtime
from games.matches.services import tables
from games.matches.services.cleanup import mark_attended
from games.matches.services.departures import leave
from games.models import Match, Uptime
from games.tasks import tidy

DAY = 24 * 60 * 60


def statuses(*matches):
    found = dict(Match.objects.values_list("pk", "status"))
    return [found.get(match.pk) for match in matches]


def test_a_table_is_closed_once_its_players_have_stayed_away(players, clock):
    quick, invited, attended = [
        tables.open_table(user_id=player.pk, quick=player is players[0]) for player in players
    ]
    clock.tick(11 * 60)
    tidy()
    assert statuses(quick, invited, attended) == ["closed", "open", "open"]
    clock.tick(DAY)
    mark_attended(match_ids=[attended.pk])
    tidy()
    assert statuses(quick, invited, attended) == ["closed", "closed", "open"]


def test_closed_tables_are_forgotten_and_played_ones_are_kept(user, clock):
    closed, played = [tables.open_table(user_id=user.pk, bots=bots) for bots in (0, 1)]
    for match in (closed, played):
        leave(match_id=match.pk, user_id=user.pk)
    clock.tick(31 * DAY)
    tidy()
    assert statuses(closed, played) == [None, "over"]


def test_old_uptime_is_dropped_but_never_the_last(db, clock):
    for _ in range(2):
        downtime.Heartbeat().beat()
        clock.tick(40 * DAY)
    last = downtime.last_seen()
    tidy()
    assert [row.seen_at for row in Uptime.objects.all()] == [last]
