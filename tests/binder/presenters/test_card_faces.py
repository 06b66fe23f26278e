"""How a card is drawn: whole or framed, upright or on its side, from a row or a match's copy."""

import json

import pytest
from django.template.loader import render_to_string

from binder.models.cards import Character
from binder.models.pictures import Picture
from binder.presenters.card_faces import card_face, without_lost_pictures

UPRIGHT, SIDEWAYS, OF_FORMAT_1 = "a-857x1200", "b-1200x857", "c" * 32
LEAD = {"trigger": "grapple", "effect": "lead"}


def scan(**fields):
    return Character(**{"name": "Dagger", "picture_id": UPRIGHT, "whole_card": True} | fields)


def draw(card, template="_character", **context):
    return render_to_string(f"binder/{template}.html", {"character": card, **context})


@pytest.mark.parametrize(
    ("kind", "picture", "size"),
    [
        ("fighter", UPRIGHT, (857, 1200)),
        ("fighter", SIDEWAYS, (1200, 857)),
        ("support", UPRIGHT, (857, 1200)),
        ("support", SIDEWAYS, (1200, 857)),
        ("support", OF_FORMAT_1, (700, 500)),
    ],
)
def test_a_whole_card_lies_as_it_was_scanned_with_room_kept_for_it(kind, picture, size):
    html = draw(scan(kind=kind, picture_id=picture))
    assert 'width="{}" height="{}"'.format(*size) in html
    assert ("sideways" in html, "character-face" in html) == (size[0] > size[1], False)


def test_a_framed_card_lies_by_its_kind_and_so_does_a_whole_one_with_no_picture():
    assert card_face(scan(kind="support", whole_card=False)).is_sideways
    assert not card_face(scan(picture_id=SIDEWAYS, whole_card=False)).is_sideways
    assert "character-face" in draw(scan(picture_id=None))


def test_a_grid_loads_the_small_picture_lazily_and_a_close_up_the_large_one_at_once():
    small, large = draw(scan()), draw(scan(), close_up=True)
    assert (f'src="/pictures/small/{UPRIGHT}.webp"' in small, "lazy" in small) == (True, True)
    assert (f'src="/pictures/{UPRIGHT}.webp"' in large, "lazy" in large) == (True, False)


def test_a_whole_cards_words_are_its_alt_text_and_stay_text():
    card = scan(printed_text='Shout\n"<b>Ha</b>"!', number="7", rarity="Rare", credit="<i>")
    words = "Shout &quot;&lt;b&gt;Ha&lt;/b&gt;&quot;! No. 7. Rare. Art: &lt;i&gt;."
    assert f'alt="Dagger. Fighter. {words}"' in draw(card)
    text = draw(card, "_card_text")
    for part in ["Shout<br>&quot;&lt;b&gt;Ha", ">7<", ">Rare<", ">&lt;i&gt;<"]:
        assert part in text


@pytest.mark.parametrize("whole_card", [True, False])
@pytest.mark.parametrize("ability", [LEAD, {}])
def test_printed_text_is_shown_once_beside_what_the_card_does_online(whole_card, ability):
    card = scan(printed_text="Shout.", whole_card=whole_card, ability=ability)
    html = (draw(card, close_up=True) + draw(card, "_card_text")).lower()
    assert html.count(">shout.<") == 1
    assert ("no effect online" in html, "you lead" in html) == (not ability, bool(ability))


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"ability": LEAD, "printed_text": "Shout."}, "Online: After any Grapple, you lead."),
        ({"ability": LEAD, "whole_card": False}, "After any Grapple, you lead."),
        ({"printed_text": "Shout."}, "No effect online."),
        ({}, "No ability online."),
        ({"whole_card": False}, ""),
    ],
)
def test_the_online_text_is_named_as_such_wherever_there_may_be_printed_words(fields, text):
    assert card_face(scan(**fields)).online_text == text


def test_a_matchs_copy_is_drawn_like_the_card():
    card = scan(kind="support", printed_text="Shout.", credit="Sample art")
    assert draw(json.loads(json.dumps(card.face()))) == draw(card)


def test_a_copy_from_format_1_is_still_drawn():
    html = draw({"name": "Old", "kind": "support", "picture_url": "/pictures/x.webp"})
    assert ("sideways" in html, 'src="/pictures/x.webp"' in html) == (True, True)


@pytest.mark.django_db
def test_a_copy_whose_picture_has_been_deleted_gets_the_frame_and_keeps_its_words():
    Picture.objects.create(digest=UPRIGHT, webp=b"")
    lost = scan(picture_id=SIDEWAYS, printed_text="Shout.")
    faces = without_lost_pictures({"kept": scan().face(), "lost": lost.face()})
    assert faces["kept"] == scan().face()
    assert draw(faces["lost"]) == draw(scan(picture_id=None, printed_text="Shout."))
