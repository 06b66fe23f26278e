"""Sharing out things that only some takers can use."""

from collections.abc import Collection, Sequence


def max_matching(wants: Sequence[Collection[str]]) -> dict[str, int]:
    """Give as many takers as possible one thing each. Maps each thing given to its taker."""
    given: dict[str, int] = {}

    def serve(taker: int, tried: set[str]) -> bool:
        for thing in wants[taker]:
            if thing not in tried:
                tried.add(thing)
                # Whoever has it already may make do with something else.
                if thing not in given or serve(given[thing], tried):
                    given[thing] = taker
                    return True
        return False

    for taker in range(len(wants)):
        serve(taker, set())
    return given
