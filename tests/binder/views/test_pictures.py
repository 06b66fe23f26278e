"""A picture's three addresses."""

import io

import pytest
from PIL import Image

from binder.models.pictures import Picture, PictureLinks
from binder.services import pictures
from tests.support.files import picture

pytestmark = pytest.mark.django_db


def fetch(client, url):
    answer = client.get(url)
    shown = Image.open(io.BytesIO(answer.content))
    assert answer["Content-Type"] == shown.get_format_mimetype()
    assert "immutable" in answer["Cache-Control"]
    return shown


def test_a_scan_is_served_at_two_sizes_and_as_a_jpeg(client):
    scan = picture("PNG", (1500, 2100), "RGBA", (0, 0, 0, 0))
    links = PictureLinks(pictures.store(io.BytesIO(scan)).pk)
    assert fetch(client, links.url).size == links.size == (857, 1200)
    assert fetch(client, links.small_url).size == (500, 700)
    assert links.srcset == f"{links.small_url} 500w, {links.url} 857w"
    jpeg = fetch(client, links.jpeg_url)
    assert (jpeg.format, jpeg.size, jpeg.getpixel((0, 0))) == ("JPEG", links.size, (255, 255, 255))


def test_a_picture_of_format_1_keeps_its_address_and_has_one_size(client):
    links = PictureLinks(Picture.objects.create(digest="a" * 32, webp=picture("WEBP")).pk)
    assert (links.small_url, links.srcset) == (f"/pictures/{'a' * 32}.webp", "")
    assert fetch(client, links.url).size == fetch(client, links.jpeg_url).size


@pytest.mark.parametrize("path", ["x.webp", "small/x.webp", "x.jpg"])
def test_an_unknown_picture_is_not_found(client, path):
    assert client.get(f"/pictures/{path}").status_code == 404
