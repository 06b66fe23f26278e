"""HEIC photographs, colour profiles, and a picture in a form that is refused."""

import hashlib
import io
import re
import struct
from random import Random

import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms

from binder.images import MAX_STORED_BYTES
from binder.models.cards import Character
from binder.models.pictures import Picture, PictureLinks
from binder.services import pictures
from fmsf_site.core import sandbox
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


def noise(size, mode="RGB"):
    data = io.BytesIO()
    grain = Random(1).randbytes(size[0] * size[1] * len(mode))
    Image.frombytes(mode, size, grain).save(data, "PNG", compress_level=0)
    return data.getvalue()


def test_many_files_give_a_picture_or_a_refusal_each_in_order_and_nothing_is_saved(settings):
    settings.FMSF_MAX_PICTURE_BYTES = 2**20
    files = [picture(size=(20 + number, 10)) for number in range(11)]
    files[3], files[9] = b"not a picture", bytes(2**20 + 1)
    results = list(pictures.prepare(iter(files)))
    assert "larger than 1 MB" in results.pop(9).detail
    assert "not a whole JPEG" in results.pop(3).detail
    widths = [PictureLinks(result.pk).width for result in results]
    assert widths == [20, 21, 22, 24, 25, 26, 27, 28, 30]
    assert not Picture.objects.exists()
    pictures.save_all([*results, *results])
    assert Picture.objects.count() == 9


def test_a_file_that_breaks_the_sandboxs_limits_is_the_only_one_refused(monkeypatch):
    def run_child(job, seconds):
        if b"a bomb" in job:
            raise sandbox.LimitExceeded
        return sandbox._run_job(job)

    monkeypatch.setattr(sandbox, "_run_child", run_child)
    before, bomb, after = pictures.prepare([picture(), b"a bomb", picture(colour="blue")])
    assert (type(before), type(after)) == (Picture, Picture)
    assert "too large to unpack" in bomb.detail


@pytest.mark.both_databases
def test_the_same_file_or_the_sites_own_copy_is_not_encoded_again(monkeypatch):
    kept, old_webp = pictures.store(io.BytesIO(picture())), picture("WEBP", colour="blue")
    old = Picture.objects.create(digest=hashlib.sha256(old_webp).hexdigest()[:32], webp=old_webp)
    monkeypatch.delattr(sandbox, "_run_child")
    assert list(pictures.prepare([picture(), kept.webp, old_webp])) == [kept, kept, old]


def test_a_picture_that_is_uploaded_again_gets_another_day(clock):
    pictures.store(io.BytesIO(picture()))
    clock.tick(2 * 24 * 3600)
    pictures.store(io.BytesIO(picture()))
    pictures.delete_unused()
    assert Picture.objects.count() == 1


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_the_busiest_picture_is_shrunk_until_it_is_light_enough(mode):
    kept = pictures.store(io.BytesIO(noise((500, 700), mode)))
    assert len(kept.webp) <= MAX_STORED_BYTES
    assert Image.open(io.BytesIO(kept.webp)).size == PictureLinks(kept.pk).size
