"""A limit on nesting, since JSON that parses can still be too deep to print, compare or store."""

MAX_LEVELS = 32
TOO_DEEP = f"The JSON is nested too deeply: the limit is {MAX_LEVELS} levels."


def is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_LEVELS):
        level = [inner for outer in level for inner in _child_containers(outer)]
    return bool(level)


def _child_containers(value: object) -> list[object]:
    if not isinstance(value, dict | list):
        return []
    inside = value.values() if isinstance(value, dict) else value
    return [inner for inner in inside if isinstance(inner, dict | list)]
