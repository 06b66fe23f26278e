"""A deck as text and on paper."""

from pathlib import Path

import pypdfium2
import pytest

from games.fencing.catalogue import catalogue
from games.fencing.deck_lists import format_list, parse_list
from games.fencing.models import OwnCard
from games.rules.fencing.starter_decks import STARTER_DECKS

pytestmark = pytest.mark.django_db

MISREAD = Path(__file__).parents[2] / "cases" / "misread"
ATTACK = {"type": "basic-move", "opens": True, "attack": True}


def read(text):
    return parse_list(text, catalogue())


@pytest.mark.parametrize(
    "text",
    [
        *["3x Lunge", "3 Lunge", "Lunge x3", "3 X LUNGE", "lunge \u00d7 3", "x3 Lunge", "3xLunge"],
        *["Lunge (3)", "Lunge: 3", "Lunge,3", "3\tLunge", "- 3 Lunges", "\ufeff\uff13 Lunge\u200b"],
        "Lunge\r\n\r\n2 Lunge\r\n0 Parry\r\n",
        "BASIC MOVES (3)\n3 Lunge\n\nWeapons:\n-----\nTotal: 3 cards",
        "Attacks\n3 Lunge\nParries:",
        "// Attacks\n## Dirty Tricks\n3 Lunge",
    ],
)
def test_a_list_reads_the_same_however_it_is_written(text):
    pasted = read(text)
    assert (pasted.counts, pasted.problems, pasted.skipped) == ({"lunge": 3}, [], [])


@pytest.mark.parametrize("line", ["three Lunges", "Still to get:"])
def test_a_line_that_may_change_the_deck_is_not_passed_over_as_a_heading(line):
    assert [it.text for it in read(f"3 Parry\n{line}\n2 Riposte").problems] == [line]


def test_an_unknown_heading_is_pointed_out():
    assert read("Attacks:\n3 Lunge\nFor later:\n2 Parry").skipped == ["For later:"]


def test_apostrophes_and_accents_do_not_count():
    text = "Director Didn\u2019t Hear\ndirector didnt hear\n2 Fleche\n2 Parries"
    assert read(text).counts == {"director-didnt-hear": 2, "fleche": 2, "parry": 2}


@pytest.mark.parametrize("heading", ["Openers", "Lunges", "Lunges (3)", "Parries"])
def test_a_doubtful_heading_is_passed_over_but_not_in_silence(api, heading):
    made = api.post("/api/v1/fencing/decks/", {"list": f"{heading}\n3 Lunge"}).data
    assert (made["counts"], made["skipped"]) == ({"lunge": 3}, [heading])


@pytest.mark.parametrize(
    "text",
    [
        (MISREAD / "deck-numbered.txt").read_text(),
        (MISREAD / "deck-one-line.txt").read_text(),
        "1) 3 Lunge\n2) 3x Parry\n\nAttacks\n1) Riposte\n2) Riposte",
        "Lunge x3; Parry x3 and Riposte x2",
        "```text\n3 Lunge / 3 Parry\n2 Riposte\n```",
        "1 Lunge, " * 3 + " " * 300 + "Parry (3), Riposte, Riposte",
    ],
)
def test_numbered_lines_and_several_cards_on_a_line(text):
    pasted = read(text)
    assert (pasted.counts, pasted.problems) == ({"lunge": 3, "parry": 3, "riposte": 2}, [])


@pytest.mark.parametrize("text", ["3. Lunge\n2. Parry", "3 Lunge, 2 Zzzz", "Lunge,3,Parry,2"])
def test_a_line_that_is_only_partly_understood_is_a_problem(text):
    assert read(text).problems


@pytest.mark.parametrize(
    "text",
    [
        (MISREAD / "deck-sideboard.txt").read_text(),
        "3 Lunge\n3 Parry\n// Sideboard (2)\n2 Riposte",
        "3 Lunge\nSB: 2 Riposte\n3 Parry",
        "SIDEBOARD: 2 cards\n2 Riposte\nMain deck\n3 Lunge\n3 Parry",
        "3 Lunge\nMaybeboard:\n2 Riposte\nBasic Moves\n3 Parry",
        "3 Lunge, 3 Parry\n[Side deck]\nWeapons\nBasic Moves\n2 Riposte",
    ],
)
def test_a_sideboard_is_left_out_with_a_note(text):
    pasted = read(text)
    assert (pasted.counts, pasted.problems) == ({"lunge": 3, "parry": 3}, [])
    assert pasted.left_out == ["2 Riposte"]


def test_a_sideboard_is_named_on_the_page_and_in_the_api(client, user, api):
    client.force_login(user)
    text = (MISREAD / "deck-sideboard.txt").read_text()
    assert (
        "left out: 2 Riposte"
        in client.post("/fencing/decks/paste/", {"text": text}, follow=True).text
    )
    made = api.post("/api/v1/fencing/decks/", {"list": text}).data
    assert (made["counts"], made["left_out"]) == ({"lunge": 3, "parry": 3}, ["2 Riposte"])


def test_plurals_that_all_have_their_numbers_in_brackets_are_cards():
    assert read("Lunges (3)\nParries (2)").counts == {"lunge": 3, "parry": 2}


def test_every_bad_line_is_named_with_the_nearest_card():
    problems = read("3 Lunj\n\nRipost\n2 Zzzz:\n-1 Parry\n1.5 Parry\n500 Parry\nQqqq").problems
    assert {problem.row: problem.cause for problem in problems} == {
        1: "No card has that name. Did you mean Lunge?",
        3: "No card has that name. Did you mean Riposte?",
        4: "No card has that name.",
        **dict.fromkeys([5, 6, 7], "The count has to be from 0 to 99."),
        8: "No card has that name.",
    }


def test_every_card_survives_being_written_out_and_pasted_in():
    for slug, name in [
        ("a", "3 Musketeers"),
        ("b", "Catch 22"),
        ("c", "x2"),
        ("d", "Go <b>on</b>:"),
    ]:
        OwnCard.objects.create(slug=slug, name=name, rules=ATTACK)
    counts = dict.fromkeys(catalogue(), 2)
    pasted = read(format_list("Zoë's #1", counts, catalogue()))
    assert (pasted.name, pasted.counts, pasted.problems) == ("Zoë's #1", counts, [])
    assert read("3 Musketeers\nCatch 22").counts == {"a": 1, "b": 1}


def test_the_page_keeps_a_bad_list_and_saves_a_good_one_though_it_is_unfinished(client, user):
    client.force_login(user)
    page = client.post("/fencing/decks/paste/", {"text": "3 Lunj <b>\n2 Parry"})
    assert (page.status_code, "3 Lunj &lt;b&gt;\n2 Parry" in page.text) == (400, True)
    assert "no cards in it" in client.post("/fencing/decks/paste/", {"text": "Weapons"}).text
    assert not user.decks.exists()
    page = client.post("/fencing/decks/paste/", {"text": "# Mine\n3 Lunge"}, follow=True)
    assert (user.decks.get().name, "cannot be played yet" in page.text) == ("Mine", True)


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_pdf_has_every_copy_nine_to_a_page_with_its_text(client, paper):
    counts, cards = STARTER_DECKS["whirlwind"].counts, catalogue()
    answer = client.get("/fencing/decks/whirlwind/cards.pdf", {"paper": paper})
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(answer.content)]
    assert len(pages) == -(-sum(counts.values()) // 9)
    printed = "".join("".join(pages).split())
    for card, count in counts.items():
        face = cards[card].face
        words = face["type_name"].upper() + face["name"] + face["text"]
        assert printed.count("".join(words.split())) == count
