"""A Character in the admin: its picture, its ability and its preview."""

import io
from itertools import product

import pytest
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image

from binder import tasks
from binder.models.cards import Character
from binder.models.performers import Performer
from binder.models.pictures import Picture
from binder.services import pictures
from fmsf_site.core import sandbox
from fmsf_site.core.errors import Refusal
from tests.support.files import picture, upload

ADD = "/admin/binder/character/add/"
PREVIEW = "/admin/binder/character/preview/"
FORM = {
    "name": "Dame Dagger",
    "slug": "dagger",
    "kind": "fighter",
    "emblem": "rose",
    "colour": "red",
}
ABILITY = {"ability_trigger": "grapple", "ability_effect": "lead"}


@pytest.fixture
def served(admin_client, client):
    """What a fan's phone gets, once the owner has uploaded this."""

    def served(data):
        admin_client.post(ADD, {**FORM, "upload": upload(data, "photo.jpg")})
        return client.get(Character.objects.get(slug="dagger").picture_url).content

    return served


def test_a_photo_is_turned_upright_shrunk_and_loses_where_it_was_taken(served):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "SECRET"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 0.0)
    data = served(
        picture(size=(2000, 1000), exif=exif, xmp=b"SECRET", comment="SECRET") + b"SECRET"
    )
    shown = Image.open(io.BytesIO(data))
    assert (shown.format, shown.size, dict(shown.getexif())) == ("WEBP", (600, 1200), {})
    assert not [mark for mark in (b"SECRET", b"EXIF", b"XMP") if mark in data]


@pytest.mark.parametrize(
    ("original", "pixel"),
    [
        ({"mode": "CMYK", "colour": (0, 255, 255, 0)}, (255, 0, 0, 255)),
        ({"format": "PNG", "mode": "I;16", "colour": 32768}, (128, 128, 128, 255)),
        ({"format": "PNG", "mode": "RGBA", "colour": (0, 0, 255, 128)}, (0, 0, 255, 128)),
        ({"format": "GIF"}, (255, 0, 0, 255)),
        ({"format": "WEBP", "size": (5000, 1)}, (255, 0, 0, 255)),
    ],
)
def test_every_kind_of_picture_keeps_its_colour(served, original, pixel):
    shown = Image.open(io.BytesIO(served(picture(**original)))).convert("RGBA")
    assert shown.getpixel((0, 0)) == pytest.approx(pixel, abs=6)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"<svg onload='alert(1)'/>", "not a whole JPEG"),
        (picture("TIFF"), "not a whole JPEG"),
        (picture(size=(400, 400))[:900], "not a whole JPEG"),
        (picture("PNG", (8000, 8000), "1", 0), "more than 60 megapixels"),
        (picture("PNG", (20000, 10000), "1", 0), "more than 60 megapixels"),
        (picture() + bytes(15 * 2**20), "larger than 15 MB"),
        (b"", "empty"),
    ],
    ids=lambda value: repr(value[:10]),  # A ZIP goes on with the time, which workers differ on.
)
def test_a_bad_picture_is_refused_and_the_form_keeps_the_rest(admin_client, data, complaint):
    page = admin_client.post(ADD, {**FORM, "upload": upload(data, "photo.png")}).text
    assert (complaint in page, 'value="Dame Dagger"' in page) == (True, True)
    assert not Picture.objects.exists()


@pytest.mark.django_db
@pytest.mark.filterwarnings("ignore")
def test_damaged_camera_data_never_crashes_an_upload(monkeypatch):
    # A process for each of so many would take minutes.
    monkeypatch.setattr(sandbox, "_run_child", lambda job, seconds: sandbox._run_job(job))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Somebody"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 0.0)
    whole, outcomes = picture(exif=exif), set()
    for place, byte in product(range(20, 140), [0, 2, 5, 255]):
        try:
            outcomes.add(
                type(pictures.store(io.BytesIO(whole[:place] + bytes([byte]) + whole[place + 1 :])))
            )
        except Refusal:
            outcomes.add(Refusal)
    assert outcomes == {Picture, Refusal}


def test_the_preview_draws_a_half_filled_form_and_saves_no_card(admin_client):
    form = {"name": "<b>x</b>", "kind": "support", "performer": "Somebody", **ABILITY}
    answer = admin_client.post(PREVIEW, {**form, "upload": upload(picture(), "a.jpg")}).json()
    for part in [
        "&lt;b&gt;x",
        "character support",
        "After any Grapple, you lead.",
        answer["picture"],
    ]:
        assert part in answer["card"]
    assert not Character.objects.filter(is_starter=False).exists()
    assert not Performer.objects.exists()


def test_the_preview_says_what_is_wrong_with_an_ability(admin_client):
    form = {**FORM, "ability_trigger": "grapple", "ability_effect": "truce"}
    problem = admin_client.post(PREVIEW, form).json()["problem"]
    assert problem
    assert problem in admin_client.post(ADD, form).context["adminform"].form.errors["ability"]


def test_only_those_who_may_enter_cards_get_a_preview(client, make_user):
    client.force_login(make_user(is_staff=True))
    assert client.post(PREVIEW, {"upload": upload(picture(), "a.jpg")}).status_code == 403


def test_a_previewed_picture_is_saved_with_its_card_and_unused_ones_are_dropped(
    admin_client, clock
):
    _, chosen = (
        admin_client.post(PREVIEW, {"upload": upload(picture(colour=colour), "a.jpg")}).json()
        for colour in ("red", "blue")
    )
    admin_client.post(ADD, {**FORM, **ABILITY, "picture": chosen["picture"]})
    tasks.tidy()
    assert Picture.objects.count() == 2
    clock.tick(2 * 24 * 3600)
    tasks.tidy()
    card = Character.objects.get(picture=Picture.objects.get())
    assert card.wording == "After any Grapple, you lead."

    form = {**FORM, "picture": card.picture_id, "remove_picture": "on"}
    admin_client.post(f"/admin/binder/character/{card.pk}/change/", form)
    tasks.tidy()
    assert not Picture.objects.exists()


def test_a_starter_can_be_neither_changed_nor_deleted(admin_client):
    path = f"/admin/binder/character/{Character.objects.get(slug='starter-herald').pk}"
    assert "After any Grapple" in admin_client.get(f"{path}/change/").text
    assert admin_client.post(f"{path}/change/", FORM).status_code == 403
    assert admin_client.post(f"{path}/delete/", {"post": "yes"}).status_code == 403


def test_a_performer_has_one_spelling_and_takes_their_cards_along_when_renamed(
    admin_client, make_card
):
    make_card("first", performer="The Troupe")
    admin_client.post(ADD, {**FORM, "performer": "the  troupe"})
    path = f"/admin/binder/performer/{Performer.objects.get().pk}/change/"
    admin_client.post(path, {"name": "The Company"})
    assert Character.objects.filter(performer="The Company").count() == 2


def test_a_scan_is_entered_with_its_printed_words_and_the_api_lists_them(admin_client, client):
    assert admin_client.get(ADD).context["adminform"].form["whole_card"].value() is True
    printed = {"number": "07/25", "rarity": "Rare", "credit": "Sample art"}
    form = {"whole_card": "on", "printed_text": "a\r\n" * 299 + "bc", "name": "N" * 60}
    scan = upload(picture(size=(1000, 1400)), "scan.jpg")
    admin_client.post(ADD, FORM | printed | form | {"upload": scan})
    [row] = client.get("/api/v1/cards/?q=NNN").json()["results"]
    assert row.items() >= (printed | {"whole_card": True, "ability": {}}).items()
    assert row["printed_text"] == "a\n" * 299 + "bc"
    shown = [client.get(row[name]).content for name in ("picture", "small_picture")]
    assert [Image.open(io.BytesIO(data)).height for data in shown] == [1200, 700]


def test_a_slug_is_made_from_the_name_and_outlasts_a_new_name(admin_client):
    for name in ["Dame Dagger", "Dame Dagger!", "剣"]:
        admin_client.post(ADD, FORM | {"name": name, "slug": ""})
    cards = Character.objects.filter(is_starter=False).order_by("pk")
    admin_client.post(f"/admin/binder/character/{cards[2].pk}/change/", FORM | {"slug": ""})
    assert [card.slug for card in cards] == ["dame-dagger", "dame-dagger-2", "card"]


def test_the_admin_lists_the_cards_that_have_no_effect_online(admin_client):
    admin_client.post(ADD, FORM | {"slug": "plain"})
    admin_client.post(ADD, FORM | {"slug": "paper", "printed_text": "Shout."})
    admin_client.post(ADD, FORM | ABILITY | {"slug": "both", "printed_text": "Lead."})
    page = admin_client.get("/admin/binder/character/?online=none")
    assert [card.slug for card in page.context["cl"].result_list] == ["paper"]
    assert "No effect online." in page.text
    assert [card.slug for card in Character.objects.all() if card.is_paper_only] == ["paper"]


def test_a_character_cannot_be_of_another_games_kind(admin_client):
    assert "a Fighter or a Support" in admin_client.post(ADD, FORM | {"kind": "fencing"}).text


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"kind": "fencing"}, "made on its own page"),
        ({"guest_face": {"text": "Parry."}}, "cannot become a Fighter"),
        ({"ability": {"trigger": "grapple", "effect": "truce"}}, "does not go with"),
    ],
)
def test_a_kind_or_an_ability_that_does_not_suit_the_card_is_refused(fields, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Character(**fields).clean()
