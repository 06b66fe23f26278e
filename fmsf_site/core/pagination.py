"""Long lists, of which only the page that is shown is read."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar, overload

T = TypeVar("T")


class LazyList(Generic[T]):
    """All that a paginator asks of a list: its length, and one slice."""

    def __init__(self, *, count: Callable[[], int], read: Callable[[slice], list[T]]) -> None:
        self._count, self._read = count, read

    def __len__(self) -> int:
        return self._count()

    def __iter__(self) -> Iterator[T]:
        return iter(self._read(slice(0, len(self))))

    @overload
    def __getitem__(self, some: int, /) -> T: ...
    @overload
    def __getitem__(self, some: slice, /) -> list[T]: ...
    def __getitem__(self, some: int | slice, /) -> T | list[T]:
        return self._read(some) if isinstance(some, slice) else self._read(slice(some, some + 1))[0]
