from django.db import connection
from django.test.utils import CaptureQueriesContext


def test_a_player_registers_once_and_can_withdraw(client, user, make_cup):
    cup = make_cup(0, started=False)
    client.force_login(user)
    client.get(cup.get_absolute_url() + "register/")
    assert cup.entrants.count() == 0
    for action, entrants in [("register/", 1), ("register/", 1), ("withdraw/", 0)]:
        client.post(cup.get_absolute_url() + action)
        assert cup.entrants.count() == entrants


def test_the_bracket_is_public_and_names_stay_text(client, make_cup, make_user):
    cup = make_cup([make_user("<b>x</b>"), make_user(), make_user()], description="<i>y</i>")
    page = client.get(cup.get_absolute_url()).text
    assert all(
        words in page for words in ["Semi-finals", "Final", "Bye", "&lt;b&gt;x", "&lt;i&gt;y"]
    )


def test_a_page_that_asks_again_is_sent_only_what_has_changed(client, make_cup, user):
    cup = make_cup(1, started=False)
    showing = {"showing": client.get(cup.get_absolute_url()).context["fingerprint"]}
    assert client.get(cup.get_absolute_url(), showing).status_code == 204
    cup.entrants.create(user=user)
    assert client.get(cup.get_absolute_url(), showing).status_code == 200


def test_a_large_bracket_takes_no_more_queries_than_a_small_one(client, make_cup):
    counts = []
    for cup in (make_cup(2), make_cup(20)):
        with CaptureQueriesContext(connection) as queries:
            client.get(cup.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]
