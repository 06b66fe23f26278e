import io
import math

import pytest
from PIL import Image, ImageChops

from binder import logo_images

CLEAR, BLUE, WHITE, GREEN = (0, 0, 0, 0), (0, 0, 200), (255, 255, 255), (0, 120, 0)


def logo(size, ink=BLUE, ground=CLEAR):
    """A block of ink, off centre on a larger ground."""
    picture = Image.new("RGBA", (size[0] + 30, size[1] + 30), ground)
    picture.paste(ink, (5, 5, size[0] + 5, size[1] + 5))
    return webp(picture)


def webp(picture):
    picture.save(stored := io.BytesIO(), "WEBP", lossless=True)
    return stored.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def ink_box(picture):
    ground = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    return ImageChops.difference(picture, ground).getbbox()


@pytest.mark.parametrize("size", [(100, 100), (400, 50), (40, 200)])
@pytest.mark.parametrize("ground", [CLEAR, GREEN])
def test_any_shape_is_whole_and_centred_inside_the_mask(size, ground):
    icon = opened(logo_images.icon(logo(size, ground=ground), 192, is_maskable=True))
    assert (icon.format, icon.mode, icon.size) == ("PNG", "RGB", (192, 192))
    left, top, right, bottom = ink_box(icon)
    assert (left + right, top + bottom) == pytest.approx((192, 192), abs=1)
    assert (right - left) / (bottom - top) == pytest.approx(size[0] / size[1], rel=0.05)
    assert math.hypot(right - left, bottom - top) == pytest.approx(0.8 * 192, abs=1.5)


@pytest.mark.parametrize(
    ("ink", "ground", "shown_on"),
    [(BLUE, CLEAR, WHITE), (WHITE, CLEAR, logo_images.DARK_GROUND), (WHITE, GREEN, GREEN)],
)
def test_the_ground_shows_the_logo(ink, ground, shown_on):
    icon = opened(logo_images.icon(logo((60, 60), ink, ground), 48))
    assert (icon.getpixel((0, 0)), icon.getpixel((24, 24))) == (shown_on, ink)


@pytest.mark.parametrize(("size", "width"), [((900, 30), 144), ((30, 900), 72), ((90, 60), 102)])
def test_a_banner_is_between_square_and_its_widest(size, width):
    assert opened(logo_images.banner(logo(size), 72, 2, "WEBP")).size == (width, 72)


@pytest.mark.parametrize("size", [(1, 1), (1200, 1), (2, 2)])
@pytest.mark.parametrize("colour", [CLEAR, BLUE])
def test_an_empty_or_tiny_picture_still_gives_an_icon(size, colour):
    assert opened(logo_images.icon(webp(Image.new("RGBA", size, colour)), 48)).size == (48, 48)


def test_the_mark_of_a_photograph_is_tiny():
    noise = Image.merge("RGB", [Image.effect_noise((144, 72), 90) for _ in "rgb"])
    assert len(logo_images.banner(webp(noise), 72, 2, "WEBP")) < 8000
