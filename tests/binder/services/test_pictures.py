"""HEIC photographs, colour profiles, and a picture in a form that is refused."""

import io
import re
import struct

import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms

from binder.models.cards import Character
from binder.models.pictures import Picture
from binder.services import pictures
from tests.support.files import picture, upload

pytestmark = pytest.mark.django_db

ADD = "/admin/binder/character/add/"
CARD = {"name": "Dagger", "slug": "dagger", "kind": "fighter", "emblem": "rose", "colour": "red"}
IN_P3, IN_SRGB = (200, 80, 60), (216, 69, 50)
"""One colour, converted by the matrices in CSS Color 4."""


def display_p3():
    """sRGB's profile, with the primaries of the one in an iPhone's photographs."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in [
        (b"rXYZ", (0.51512, 0.24120, -0.00105)),
        (b"gXYZ", (0.29198, 0.69225, 0.04189)),
        (b"bXYZ", (0.15710, 0.06657, 0.78407)),
    ]:
        [start] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(part * 65536) for part in xyz))
    return bytes(profile)


def heic(size=(128, 64), colour=IN_P3, info=None, **options):
    data, photo = io.BytesIO(), pillow_heif.from_pillow(Image.new("RGB", size, colour))
    photo.info.update(info or {})
    photo.save(data, **options)
    return data.getvalue()


def stored(data):
    return Image.open(io.BytesIO(pictures.store(io.BytesIO(data)).webp))


def sent_again(page):
    """The picture's fields, as the browser would send this page's form."""
    hidden = re.findall(r'type="hidden" name="(picture|upload_refusal)" value="([^"]*)"', page.text)
    is_ticked = re.search(r'name="remove_picture"[^>]* checked', page.text)
    return dict(hidden) | ({"remove_picture": "on"} if is_ticked else {})


def test_a_heic_photograph_is_turned_upright_once_and_loses_its_camera_data():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "SECRET"
    shown = stored(heic(exif=exif.tobytes()))
    assert (shown.size, dict(shown.getexif())) == ((64, 128), {})


@pytest.mark.parametrize(
    ("make", "pixel"),
    [
        (lambda icc: picture(colour=IN_P3, icc_profile=icc), (*IN_SRGB, 255)),
        (lambda icc: heic(info={"icc_profile": icc}), (*IN_SRGB, 255)),
        (lambda icc: heic(color_primaries=12, transfer_characteristic=13), (*IN_SRGB, 255)),
        (
            lambda icc: picture("PNG", mode="RGBA", colour=(*IN_P3, 128), icc_profile=icc),
            (*IN_SRGB, 128),
        ),
        (lambda icc: picture("PNG", mode="P", colour=IN_P3, icc_profile=icc), (*IN_SRGB, 255)),
        (lambda icc: picture(colour=IN_P3, icc_profile=b"damaged"), (*IN_P3, 255)),
        (lambda icc: picture(mode="L", colour=90, icc_profile=icc), (90, 90, 90, 255)),
    ],
    ids=["jpeg", "heic", "heic-nclx", "alpha", "palette", "damaged", "of-another-kind"],
)
def test_colours_are_converted_to_srgb_before_the_profile_is_dropped(make, pixel):
    shown = stored(make(display_p3()))
    assert shown.convert("RGBA").getpixel((8, 8)) == pytest.approx(pixel, abs=4)
    assert "icc_profile" not in shown.info


def test_a_picture_outlives_a_mistake_in_another_field(admin_client):
    form = {"slug": "no good", "upload": upload(picture(), "a.jpg"), "remove_picture": "on"}
    page = admin_client.post(ADD, CARD | form)
    admin_client.post(ADD, CARD | sent_again(page))
    assert Character.objects.get(slug="dagger").picture == Picture.objects.get()


def test_a_picture_that_the_preview_refused_stops_the_save_once(admin_client):
    form = CARD | {"upload": upload(b"not a picture", "a.jpg")}
    refusal = admin_client.post("/admin/binder/character/preview/", form).json()["refusal"]
    page = admin_client.post(ADD, CARD | {"upload_refusal": refusal})
    assert ("not a whole JPEG" in page.text, "not saved yet" in page.text) == (True, True)
    assert not Character.objects.filter(slug="dagger").exists()
    admin_client.post(ADD, CARD | sent_again(page))
    assert Character.objects.get(slug="dagger").picture is None


def test_a_picture_that_was_tidied_away_is_asked_for_again(admin_client):
    page = admin_client.post(ADD, CARD | {"picture": "0" * 32})
    assert ("waited too long" in page.text, sent_again(page)) == (True, {})
