"""An invented troupe's files, at the size of real ones: two spreadsheets and a folder of pictures.

`python -m bench.troupe FOLDER` writes them, for trying the imports by hand.
"""

import csv
import io
import sys
import textwrap
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

CARD_PIXELS = (1500, 2100)
"""2.5 by 3.5 inches, at 600 to the inch."""

ROLES = ["Captain", "Duchess", "Jester", "Smith", "Archer", "Bard", "Monk", "Corsair", "Herald"]
MOODS = ["Bold", "Sly", "Merry", "Grim", "Lucky"]
PERFORMERS = [f"The {colour} Player" for colour in ("Red", "Blue", "Green", "Gold", "Grey", "Plum")]
TEXT = "Once a fight, shout a challenge. Whoever answers last must show you a card from their hand."


def card_art(name: str, *, sideways: bool = False, size: tuple[int, int] = CARD_PIXELS) -> bytes:
    """Return a JPEG of a printed card: a border, lettering, and art as busy as a photograph."""
    rng = Random(name)
    width, height = size[::-1] if sideways else size
    unit = min(size) / 100

    def noise(cells: int) -> Image.Image:
        grain = Image.frombytes("RGB", (cells, cells), rng.randbytes(3 * cells * cells))
        return grain.resize((width, height), Image.Resampling.BICUBIC)

    card = Image.blend(Image.blend(noise(6), noise(50), 0.3), noise(400), 0.1)
    pen = ImageDraw.Draw(card)
    for _ in range(60):
        x, y, reach = rng.uniform(0, width), rng.uniform(0, height), rng.uniform(3, 18) * unit
        pen.regular_polygon((x, y, reach), 3, rng.uniform(0, 360), outline="black", width=3)
    card = card.filter(ImageFilter.SMOOTH)
    pen = ImageDraw.Draw(card)
    pen.rectangle((0, 0, width, 16 * unit), fill="#f3e6c4")
    pen.rectangle((0, height - 30 * unit, width, height), fill="#f3e6c4")
    pen.rectangle((0, 0, width, height), outline="#3a2410", width=round(3 * unit))
    pen.text((6 * unit, 5 * unit), name, "black", ImageFont.load_default(8 * unit))
    words = textwrap.fill(TEXT, 60 if sideways else 40)
    pen.text((6 * unit, height - 27 * unit), words, "black", ImageFont.load_default(4.5 * unit))
    saved = io.BytesIO()
    card.save(saved, "JPEG", quality=92)
    return saved.getvalue()


def write_cards(folder: Path, count: int = 25, size: tuple[int, int] = CARD_PIXELS) -> Path:
    """Write cards.csv and pictures/. Every third card is a Support, which lies on its side."""
    (folder / "pictures").mkdir(parents=True, exist_ok=True)
    rows = [["Name", "Kind", "Performer", "Text", "Set", "Number", "Rarity", "Credit"]]
    for number in range(count):
        lap, place = divmod(number, len(ROLES) * len(MOODS))
        name = f"{MOODS[place % len(MOODS)]} {ROLES[place % len(ROLES)]} {lap or ''}".strip()
        is_support = number % 3 == 2
        art = card_art(name, sideways=is_support, size=size)
        (folder / "pictures" / f"{name}.jpg").write_bytes(art)
        kind, performer = "Support" if is_support else "Fighter", number % len(PERFORMERS)
        rarity = "Common" if number % 5 else "Rare"
        printed = [TEXT, "First Edition", str(number + 1), rarity, "Sample art"]
        rows.append([name, kind, PERFORMERS[performer], *printed])
    return _write(folder / "cards.csv", rows)


def write_events(folder: Path, first_day: date, count: int = 14) -> Path:
    """Write events.csv, with one weekend a week."""
    rows = [["Name", "Place", "First day", "Last day", "Time zone", "Performers"]]
    for week in range(count):
        days = [str(first_day + timedelta(weeks=week, days=day)) for day in (0, 1)]
        cast = ", ".join(PERFORMERS[week % 3 :][:4])
        rows.append([f"Sample Faire, weekend {week + 1}", "The Green", *days, "UTC", cast])
    return _write(folder / "events.csv", rows)


def _write(path: Path, rows: list[list[str]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


if __name__ == "__main__":
    write_cards(Path(sys.argv[1]))
    write_events(Path(sys.argv[1]), datetime.now(UTC).date())
