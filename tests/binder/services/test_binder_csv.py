"""A binder as CSV, out and in."""

import csv
import io
from collections import Counter
from functools import partial

import pytest

from binder.models.collections import Copy
from binder.services.binder_csv import import_cards
from tests.support.files import AWKWARD_NAMES, upload, workbook
from tests.support.races import at_once

pytestmark = pytest.mark.usefixtures("card")


def paper(user):
    return Counter(copy.character.slug for copy in user.copies.filter(self_reported=True))


def send(api, text, **more):
    return api.post("/api/v1/binder/import/", {"csv": text, **more}).data


@pytest.mark.parametrize("name", AWKWARD_NAMES)
@pytest.mark.parametrize("columns", [("card", "count"), ("name", "count")])
def test_a_name_stays_text_and_survives_export_then_import(
    api, user, make_user, make_card, win, name, columns
):
    odd = make_card("odd", name=name)
    win(user, odd, odd)
    exported = api.get("/api/v1/binder/export/").content.decode("utf-8-sig")
    [row] = csv.DictReader(io.StringIO(exported, newline=""))
    assert not [cell for cell in row.values() if cell.startswith(tuple("=@+-"))]
    assert (row["source"], row["event"]) == ("code", "Spring Faire")

    trimmed, other = io.StringIO(), make_user()
    csv.writer(trimmed).writerows([columns, [row[column] for column in columns]])
    import_cards(user_id=other.pk, data=trimmed.getvalue().encode())
    assert paper(other) == {"odd": 2}


@pytest.mark.parametrize(
    "data",
    [
        b"card,count\nduellist,2\nduellist,1",
        b"Qty;Card Name\r\n2;the  duellist\r\n;THE DUELLIST\r\n0;The Duellist",
        b"Number,Name,Count\n17,The Duellist,3",
        "Duéllist,3".encode(),
        b"Card\nThe Duellist\nduellist\nThe Duellist",
        "The Duellist, \uff13".encode(),
        b"card,name,count\n1E+05,The Duellist,3.0",
        workbook(["Name", "Copies"], ["The Duellist", 3]),
    ],
    ids=lambda data: repr(data[:10]),  # A ZIP goes on with the time, which workers differ on.
)
def test_rows_for_the_same_card_add_up(user, data):
    assert import_cards(user_id=user.pk, data=data) == 3
    assert paper(user) == {"duellist": 3}


def test_each_bad_row_is_named_and_nothing_is_saved(api, user, make_card):
    make_card("twin-a", name="Twin")
    make_card("twin-b", name="Twin")
    rows = [
        "duellist,1",
        "The Duelist,1",
        "Twin,1",
        ",2",
        "duellist,-1",
        "duellist,1.5",
        "twin-a,100",
    ]
    text = "\n".join(["name,count", *rows])
    assert {row["row"]: row["cause"] for row in send(api, text)["problems"]} == {
        3: "No card has that name. Did you mean The Duellist?",
        4: "Several cards have that name. Write twin-a or twin-b instead.",
        5: "It names no card.",
        6: "The count has to be a whole number, and is -1.",
        7: "The count has to be a whole number, and is 1.5.",
        8: "That makes more than 99 copies.",
    }
    assert "Row 3: No card" in send(api, text, confirm=True)["detail"]
    assert not Copy.objects.exists()


def test_a_file_that_would_pass_the_limit_saves_none_of_its_rows(api, user, make_card):
    make_card("fool")
    send(api, "fool,99", confirm=True)
    assert send(api, "duellist,1\nfool,1", confirm=True, overlap="add")["error"] == "invalid"
    assert paper(user) == {"fool": 99}


def test_the_same_file_again_warns_before_it_doubles_anything(api, user):
    assert send(api, "duellist,2")["cards"] == [{"card": "duellist", "count": 2, "owned": 0}]
    assert not Copy.objects.exists()
    assert send(api, "duellist,2", confirm=True) == {"added": 2}
    assert send(api, "duellist,2", confirm=True)["error"] == "would-double"
    assert send(api, "duellist,3", confirm=True, overlap="top-up") == {"added": 1}
    assert send(api, "duellist,2", confirm=True, overlap="add") == {"added": 2}


def test_the_page_previews_warns_of_ones_own_export_and_saves_once(fan, user, card, win):
    win(user, card)
    page = fan.post("/binder/import/", {"file": upload(fan.get("/binder/export.csv").content)})
    assert ("will double them" in page.text, paper(user)) == (True, {})
    form = {**page.context["confirm"].initial, "overlap": "add"}
    assert "1 self-reported card added" in fan.post("/binder/import/", form, follow=True).text
    assert "changed since the preview" in fan.post("/binder/import/", form).text
    assert paper(user) == {"duellist": 1}


@pytest.mark.parametrize(
    ("form", "words"),
    [
        (dict, "Choose a file"),
        (lambda: {"file": upload(b"\0\1\2\3\0\0")}, "cannot be read"),
        (lambda: {"file": upload("<b>x</b>")}, "&lt;b&gt;x&lt;/b&gt;"),
        (lambda: {"file": upload("duellist,0")}, "nothing to import"),
    ],
)
def test_the_page_says_what_is_wrong_with_a_file(fan, form, words):
    assert words in fan.post("/binder/import/", form()).text


@pytest.mark.django_db(transaction=True)
def test_an_import_sent_many_times_at_once_is_saved_once(user):
    outcomes = at_once(*[partial(import_cards, user_id=user.pk, data=b"duellist,2")] * 8)
    assert Counter(getattr(it, "code", it) for it in outcomes) == {2: 1, "would-double": 7}
