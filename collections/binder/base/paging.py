"""Long lists, of which only the page that is shown is read."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Lazily(Generic[T]):
    """All that a paginator asks of a list: its length, and one slice."""

    def __init__(self, *, count: Callable[[], int], read: Callable[[slice], list[T]]) -> None:
        self._count, self._read = count, read

    def __len__(self) -> int:
        return self._count()

    def __getitem__(self, some: Any) -> list[T]:
        assert isinstance(some, slice)
        return self._read(some)
