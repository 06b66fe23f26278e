from tournaments.models.leaderboards import Leaderboard


def test_the_leaderboard_and_a_rated_players_profile_lead_to_each_other(user, client):
    board = Leaderboard.objects.create(game="fencing")
    board.standings.create(user=user, rank=3, rating=1234, played=1, won=1)
    assert f'href="/players/{user.pk}/"' in client.get("/leaderboard/?game=fencing").text
    profile = client.get(f"/players/{user.pk}/").text
    assert profile.count("Rating <b>1234</b> (provisional)") == 1
    assert '<a href="/leaderboard/?game=fencing">Rank 3</a>' in profile


def test_whoever_starts_in_a_tournament_has_a_profile_even_with_no_rating(make_cup, client):
    entrant = make_cup(2, online=False).entrants.first()
    profile = client.get(f"/players/{entrant.user_id}/")
    assert (profile.status_code, "Rating" in profile.text) == (200, False)
