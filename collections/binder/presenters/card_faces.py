"""How a card is drawn, whether it comes from its row or from a match's copy of it."""

from dataclasses import dataclass, fields
from typing import Any

from binder.models.cards import Character
from binder.models.pictures import Picture, PictureLinks, picture_links

NO_EFFECT = "No effect online."

_LETTER_WEIGHTS = {"name": 1.6, "wording": 1, "printed_text": 1, "motto": 0.6, "performer": 0.6}
_TYPE_SIZES = {"type-large": 65, "type-medium": 115, "type-small": 175}
_PICTURE_PARTS = {"picture_id", "picture_url", "small_picture_url", "is_whole", "is_sideways"}


@dataclass(frozen=True)
class CardFace:
    """What binder/_character.html draws. An older match's copy lacks the newer parts."""

    name: str
    kind: str
    colour: str = ""
    emblem: str = ""
    motto: str = ""
    performer: str = ""
    is_starter: bool = False
    wording: str = ""
    printed_text: str = ""
    number: str = ""
    rarity: str = ""
    credit: str = ""
    picture_url: str = ""
    picture_id: str = ""
    is_whole: bool = False
    is_sideways: bool = False

    @property
    def picture(self) -> PictureLinks | None:
        return picture_links(self.picture_id)

    @property
    def picture_size(self) -> tuple[int, int]:
        """The size to keep room for: a playing card's shape, if the real one is not known."""
        if self.picture and self.picture.width:
            return self.picture.size
        return (700, 500) if self.is_sideways else (500, 700)

    @property
    def online_text(self) -> str:
        """What the card does at a table, named as such if it has printed words too."""
        if not (self.printed_text or self.is_whole):
            return self.wording
        if self.wording:
            return f"Online: {self.wording}"
        return NO_EFFECT if self.printed_text else "No ability online."

    @property
    def description(self) -> str:
        """A whole card's words, for whoever cannot see its picture."""
        number, credit = self.number and f"No. {self.number}", self.credit and f"Art: {self.credit}"
        parts = [self.name, self.kind.capitalize(), self.printed_text, number, self.rarity, credit]
        sentences = [" ".join(part.split()) for part in parts if part.strip()]
        return " ".join(it if it[-1] in ".!?" else f"{it}." for it in sentences)

    @property
    def type_size(self) -> str:
        """The CSS class for a framed card's font size: the more text, the smaller."""
        letters = sum(len(getattr(self, part)) * weight for part, weight in _LETTER_WEIGHTS.items())
        return next((size for size, limit in _TYPE_SIZES.items() if letters <= limit), "type-tiny")


_PARTS = [field.name for field in fields(CardFace)]


def card_face(card: Character | dict[str, Any]) -> CardFace:
    face = card if isinstance(card, dict) else card.face()
    face = {"is_sideways": face["kind"] == Character.Kind.SUPPORT} | face
    return CardFace(**{part: face[part] for part in _PARTS if part in face})


def without_lost_pictures(faces: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Frame any of a match's cards whose picture has since been replaced and deleted."""
    wanted = {face["picture_id"] for face in faces.values() if "picture_id" in face}
    lost = wanted - set(Picture.objects.filter(pk__in=wanted).values_list("pk", flat=True))
    return {
        slug: {part: face[part] for part in face.keys() - _PICTURE_PARTS}
        if face.get("picture_id") in lost
        else face
        for slug, face in faces.items()
    }
