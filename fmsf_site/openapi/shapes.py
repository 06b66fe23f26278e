"""A short way to write the JSON Schema of an answer: `thing(name=TEXT, seat=WHOLE.or_null)`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from games.rules.protocol import Json

NAMED: dict[str, Json] = {}
"""The schemas that others refer to by name."""


@dataclass(frozen=True)
class Shape:
    schema: Json
    fields: dict[str, "Shape"] = field(default_factory=dict)
    is_optional: bool = False

    def __call__(self, description: str) -> "Shape":
        return replace(self, schema=self.schema | {"description": description})

    @property
    def or_null(self) -> "Shape":
        if self.schema.keys() <= {"type", "format"}:
            return Shape(self.schema | {"type": [self.schema["type"], "null"]})
        return either(self, NULL)

    @property
    def optional(self) -> "Shape":
        """For a field that may be left out."""
        return replace(self, is_optional=True)

    def between(self, least: float, most: float) -> "Shape":
        return replace(self, schema=self.schema | {"minimum": least, "maximum": most})

    def plus(self, **fields: "Shape") -> "Shape":
        return thing(**self.fields | fields)

    def named(self, name: str, description: str = "") -> "Shape":
        assert name not in NAMED, name
        NAMED[name] = self(description).schema if description else self.schema
        return replace(self, schema={"$ref": f"#/components/schemas/{name}"})


TEXT = Shape({"type": "string"})
WHOLE = Shape({"type": "integer"})
NUMBER = Shape({"type": "number"})
FLAG = Shape({"type": "boolean"})
NULL = Shape({"type": "null"})
DAY = Shape({"type": "string", "format": "date"})
MOMENT = Shape({"type": "string", "format": "date-time"})
OBJECT = Shape({"type": "object"})


def thing(**fields: Shape) -> Shape:
    """An object. A field that Python has a keyword for ends in `_`."""
    fields = {name.removesuffix("_"): shape for name, shape in fields.items()}
    properties = {name: shape.schema for name, shape in fields.items()}
    required = [name for name, shape in fields.items() if not shape.is_optional]
    return Shape({"type": "object", "properties": properties, "required": required}, fields)


def many(item: Shape) -> Shape:
    return Shape({"type": "array", "items": item.schema})


def keyed(value: Shape) -> Shape:
    return Shape({"type": "object", "additionalProperties": value.schema})


def by_id(value: Shape) -> Shape:
    """An object whose keys are whole numbers, written as text."""
    return Shape(keyed(value).schema | {"propertyNames": {"pattern": "^[0-9]+$"}})


def word(*words: str) -> Shape:
    return one_of(words)


def one_of(words: Iterable[str]) -> Shape:
    return Shape({"type": "string", "enum": [*map(str, words)]})


def either(*shapes: Shape) -> Shape:
    return Shape({"anyOf": [shape.schema for shape in shapes]})


def page_of(item: Shape) -> Shape:
    return thing(
        count=WHOLE("On all the pages together."),
        next=TEXT.or_null("The next page's address."),
        previous=TEXT.or_null,
        results=many(item),
    )


def all_of(item: Shape) -> Shape:
    """A list that is too short ever to need a second page."""
    return thing(next=NULL, results=many(item))


ERROR = thing(error=TEXT("A code, for programs."), detail=TEXT("Words for people.")).named("Error")
