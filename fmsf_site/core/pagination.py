"""Paginate a long list without loading all of it."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar, overload

T = TypeVar("T")


class LazyList(Generic[T]):
    """A sequence for Paginator, which calls `count` for its length and `read` for a slice."""

    def __init__(self, *, count: Callable[[], int], read: Callable[[slice], list[T]]) -> None:
        self._count, self._read = count, read

    def __len__(self) -> int:
        return self._count()

    def __iter__(self) -> Iterator[T]:
        return iter(self._read(slice(0, len(self))))

    @overload
    def __getitem__(self, index: int, /) -> T: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[T]: ...
    def __getitem__(self, index: int | slice, /) -> T | list[T]:
        if isinstance(index, slice):
            return self._read(index)
        return self._read(slice(index, index + 1))[0]
