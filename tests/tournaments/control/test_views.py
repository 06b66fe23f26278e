import html
import re

import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from tests.support import tournament_play
from tests.support.tables import arrive
from tournaments.models.tables import Correction


@pytest.fixture
def phone(client, owner):
    client.force_login(owner)
    return client


def link(name, cup, *ids):
    return reverse(f"tournaments:{name}", args=[cup.slug, *ids])


def words(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())


def control(phone, cup, **query):
    return words(phone.get(link("control", cup), query))


def confirm(phone, url):
    seal = phone.get(url).context["preview"].seal
    return words(phone.post(url, {"seal": seal}, follow=True))


def test_an_organizer_runs_their_own_tournament_and_no_other(client, make_event, make_user):
    own, other = make_event(2), make_event(2)
    organizer = make_user(is_staff=True)
    organizer.user_permissions.add(Permission.objects.get(codename="organize"))
    own.organizers.add(organizer)
    [table] = tournament_play.open_tables(other)
    assert client.get(link("control", own)).status_code == 302
    client.force_login(organizer)
    assert client.get(link("control", own)).status_code == 200
    assert client.get(link("control", other)).status_code == 403
    result = {"outcome": tournament_play.players_at(table)[0].pk}
    assert client.post(link("control-table", other, table.pk), result).status_code == 403
    client.post(link("control-table", own, table.pk), result)
    assert tournament_play.open_tables(other) == [table]


def test_it_says_what_to_do_next_from_the_start_to_the_end(phone, make_cup):
    set_up = {"system": "swiss", "planned_rounds": 2, "cut": "single", "cut_size": 2}
    cup = make_cup(4, online=False, unattended=False, **set_up)

    def tap(button, step):
        assert button in control(phone, cup)
        phone.post(link("control", cup), {"step": step})
        tournament_play.play_out(cup)

    tap("Start now", "start")
    tap("Pause", "pause")
    tap("Resume", "resume")
    tap("Pair round 2", "round-2")
    tap("Make the cut", "cut")
    assert "Finished. First place: fan1." in control(phone, cup)
    history = words(phone.get(link("control-history", cup)))
    assert all(f"Olive {deed}" in history for deed in ["started it", "paused it", "made the cut"])


def test_it_shows_what_is_late(phone, make_cup, clock):
    cup = make_cup(4, started=False)
    cup.entrants.filter(user__username="fan1").update(on_paper=True)
    phone.post(link("control", cup), {"step": "start"})
    online = cup.tables.exclude(match=None).get()
    arrive(match_id=online.match_id, user_id=tournament_play.players_at(online)[0].user_id)
    assert "Needs you" not in control(phone, cup)
    clock.tick(15 * 60)
    page = control(phone, cup)
    assert "Open for 15 minutes." in page
    assert "Waiting for fan3 to come." in page


@pytest.mark.both_databases
@pytest.mark.slow
def test_one_of_64_tables_is_found_by_name_or_number(
    phone, make_event, django_assert_max_num_queries
):
    cup = make_event(128, system="swiss")

    def playing(**query):
        panel = phone.get(link("control", cup), query).context["panel"]
        return [table for table in panel.found_tables() if not table.trouble]

    with django_assert_max_num_queries(25):
        assert len(playing()) == 64
    for search in ["FAN101", " 37 "]:
        [found] = playing(q=search)
        assert [player.seed for player in found.players] == [37, 101]
    assert "No table" in control(phone, cup, q="9" * 30)


def test_a_refresh_is_empty_until_there_is_news(phone, make_event):
    cup = make_event(4)
    query = {"showing": phone.get(link("control", cup)).context["showing"]}
    assert phone.get(link("control", cup), query).status_code == 204
    tournament_play.favourite_wins(tournament_play.open_tables(cup)[0])
    assert phone.get(link("control", cup), query).status_code == 200


class TestAResult:
    @pytest.fixture
    def table(self, make_event):
        return tournament_play.open_tables(make_event(4, system="swiss"))[0]

    def send(self, phone, table, outcome="{0}", scores=(), **more):
        ids = [player.pk for player in tournament_play.players_at(table)]
        fields = {f"score-{pk}": score for pk, score in zip(ids, scores, strict=False)}
        url = link("control-table", table.tournament, table.pk)
        return phone.post(url, {"outcome": outcome.format(*ids), **fields, **more}, follow=True)

    @pytest.mark.parametrize(
        ("outcome", "scores", "said"),
        [
            ("{1}", (), "fan3 beat fan1."),
            ("{0}", (5, 0), "fan1 beat fan3, 5\N{EN DASH}0."),
            ("draw", (3, 3), "fan1 and fan3 drew"),
            ("forfeit-{1}", (5, 0), "fan3 won by forfeit against fan1."),
            ("nobody", (), "fan1 and fan3 did not play."),
        ],
    )
    def test_is_taken(self, phone, table, outcome, scores, said):
        assert f"Table 1: {said}" in words(self.send(phone, table, outcome, scores))

    @pytest.mark.parametrize(("score", "reason"), [("7", "from 0 to 5"), ("x", "whole number")])
    def test_that_is_impossible_is_refused_and_kept(self, phone, table, score, reason):
        answer = self.send(phone, table, scores=(score, 2))
        assert reason in words(answer)
        assert f'value="{score}"' in answer.text
        assert answer.text.count(" checked") == 1

    def test_that_comes_second_changes_nothing(self, phone, table):
        self.send(phone, table)
        assert "has its result already: fan1 beat fan3" in words(self.send(phone, table, "{1}"))

    def test_at_a_larger_table_may_be_shared(self, phone, make_event):
        [table] = tournament_play.open_tables(make_event(3, system="swiss", table_size=3))
        assert "two or more" in words(self.send(phone, table, "draw"))
        drawn = [player.pk for player in tournament_play.players_at(table)[1:]]
        assert "drew, ahead of fan1" in words(self.send(phone, table, "draw", drawn=drawn))


def test_a_correction_is_previewed_again_if_things_have_moved_on_and_undone(phone, make_event):
    cup = make_event(4)
    first, second = tournament_play.open_tables(cup)
    tournament_play.favourite_wins(first)
    url = f"{link('correct', cup, first.pk)}?outcome={tournament_play.players_at(first)[1].pk}"
    seal = phone.get(url).context["preview"].seal
    tournament_play.favourite_wins(second)
    again = words(phone.post(url, {"seal": seal}))
    assert "Something has changed" in again
    assert "is called off" in again
    assert "Done. Semi-finals: fan4 beat fan1" in confirm(phone, url)
    assert "That is the result already" in words(phone.post(url, {"seal": seal}))
    assert "fan4 beat fan1" in words(phone.get(link("control-results", cup), {"q": "fan4"}))
    assert "undone" in confirm(phone, link("undo", cup, Correction.objects.get().pk))
    assert tournament_play.seeds_at(tournament_play.open_tables(cup)[0]) == [1, 2]


def test_a_player_is_swapped_dropped_disqualified_and_let_back_in(phone, make_event):
    cup = make_event(6, system="swiss")
    one, other = (entrant.pk for entrant in cup.entrants.all()[:2])
    assert "Swap their place" in words(phone.get(link("control-player", cup, one)))
    assert "Choose whom" in words(phone.get(link("swap", cup, one), follow=True))
    assert "change places" in confirm(phone, f"{link('swap', cup, one)}?other={other}")
    assert "paired again" in confirm(phone, link("pair-again", cup))
    for deed, state in [
        ("drop", "Dropped"),
        ("disqualify", "Disqualified"),
        ("bring-back", "Dropped"),
    ]:
        confirm(phone, link(deed, cup, one))
        assert f"fan1 {state}" in words(phone.get(link("control-players", cup)))
    confirm(phone, link("bring-back", cup, one))
    assert not tournament_play.record_of(cup).gone


def test_names_stay_text(phone, make_event):
    cup = make_event(2)
    cup.entrants.update(user=None, name="<b>x</b>")
    table = tournament_play.play_out(cup).tables.get()
    for url in [link("control", cup), f"{link('correct', cup, table.pk)}?outcome=replay"]:
        assert "&lt;b&gt;x" in phone.get(url).text
        assert "<b>x" not in phone.get(url).text


def test_players_report_confirm_and_leave(client, make_event):
    cup = make_event(4)
    table = tournament_play.open_tables(cup)[0]
    winner, loser = tournament_play.players_at(table)
    client.force_login(winner.user)
    report = {"outcome": winner.pk, f"score-{winner.pk}": 5}
    assert "every player" in words(client.post(link("report", cup, table.pk), report))
    page = words(client.post(link("report", cup, table.pk), {"outcome": winner.pk}, follow=True))
    assert "You reported that fan1 beat fan4" in page

    client.force_login(loser.user)
    [seal] = re.findall(r'name="seal" value="(\w+)"', client.get(cup.get_absolute_url()).text)
    client.post(link("answer-report", cup, table.pk), {"seal": seal})
    assert table.sides.get(won=True).entrant == winner

    client.force_login(winner.user)
    assert "Leave Cup?" in words(client.get(link("leave", cup)))
    assert not tournament_play.record_of(cup).dropped
    assert "Leave the tournament" not in words(client.post(link("leave", cup), follow=True))
    assert tournament_play.record_of(cup).dropped == (winner.pk,)
