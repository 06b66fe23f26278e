"""What a profile has to show, worked out the slow way: from the whole of a history."""

from collections import Counter, defaultdict
from itertools import product

from games.models import Match
from games.profiles.history import history_of
from games.profiles.stats import PlayerStats, Tally
from games.rules.registry import ENGINES


def check_stats(user, viewer=None):
    viewer_id = viewer and viewer.pk
    stats, whole = (
        PlayerStats(user.pk, viewer_id=viewer_id),
        _whole_history(user, viewer_id),
    )
    assert stats.by_game() == {
        game: _tally([played.result for played in _narrowed(whole, game)]) for game in ENGINES
    }
    results = defaultdict(list)
    for played in whole:
        for opponent, result in played.results_by_opponent().items():
            results[opponent].append(result)
    assert dict(stats.by_opponent()) == {who: _tally(each) for who, each in results.items()}
    for game, opponent in product(["", "fencing"], {"", "former", *(who.key for who in results)}):
        wanted = _narrowed(whole, game, opponent)
        found = stats.matches(game=game, opponent=opponent)
        assert (len(found), list(found)) == (len(wanted), wanted)


def _whole_history(user, viewer_id):
    visible = [
        match.pk
        for match in Match.objects.filter(seats__user=user, settles=None)
        if match.rated or not match.private or match.seats.filter(user__in=[viewer_id]).exists()
    ]
    return history_of(user.pk, visible)


def _tally(results):
    counts = Counter(results)
    return Tally(len(results), counts["won"], counts["drawn"], counts["lost"])


def _narrowed(history, game, opponent=""):
    return [
        played
        for played in history
        if game in ("", played.game)
        and (not opponent or any(rival.opponent.key == opponent for rival in played.rivals))
    ]
