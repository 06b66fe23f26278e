"""Values that parsers trip over, and ways to put them inside what is otherwise valid."""

from hypothesis import strategies as st

AWKWARD = [
    *[None, True, 0, -1, 0.5, 2**31, 2**63, -(10**30), 10**400, float("nan"), float("inf")],
    *["", " ", "\0", "a\ud83d", "²", "-1", "NaN", "9" * 5000, "{0} %s <b>"],
    *[[], [[]], [None], {}, {"\0": 1}, {"\ud83d": {}}],
]

junk = st.sampled_from(AWKWARD) | st.integers(-2, 12) | st.text(max_size=4)


def places_in(value, path=()):
    """The path to each part of a JSON value, the whole included."""
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places_in(value[key], (*path, key))


def part_at(value, path):
    for key in path:
        value = value[key]
    return value


def replaced(value, path, new):
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = replaced(value[path[0]], path[1:], new)
    return copy


@st.composite
def damaged(draw, valid):
    """A JSON value with a few parts lost, doubled, swapped for its own other parts, or junk."""
    whole = value = draw(valid)
    for _ in range(draw(st.integers(1, 3))):
        path = draw(_place_in(value))
        own_part = _place_in(whole).map(lambda other: part_at(whole, other))
        value = replaced(value, path, draw(_changed(part_at(value, path), junk | own_part)))
    return value


@st.composite
def _place_in(draw, value):
    """Found from the top down, so that a long list does not crowd out the fields beside it."""
    path = ()
    while isinstance(value, dict | list) and value and draw(st.integers(0, 5 if path else 30)):
        key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        path, value = (*path, key), value[key]
    return path


def _changed(part, others):
    if isinstance(part, list) and part:
        places = st.integers(0, len(part) - 1)
        return st.one_of(
            places.map(lambda n: part[:n] + part[n + 1 :]),
            places.map(lambda n: part[: n + 1] + part[n:]),
            places.map(lambda n: part[:n]),
            places.map(lambda n: part[n:] + part[:n]),
            others,
        )
    if isinstance(part, dict) and part:
        keys = st.sampled_from(list(part))
        return keys.map(lambda lost: {k: v for k, v in part.items() if k != lost}) | others
    return others


_SCRAPS = [
    *"\0\t\n\r\"',;|=#:()-x\\\ufeff\u200b\u2028\x85²٣ßİ㎒\ud83d",
    *["9" * 5000, "a" * 300, "://", "http://[", "%", "%ff", "/r/", "1e999", "@"],
]


@st.composite
def garbled(draw, valid):
    """Text or bytes, with a few stretches cut out or written over."""
    text = draw(valid)
    scraps = st.sampled_from(_SCRAPS) | st.text(max_size=3)
    if isinstance(text, bytes):
        scraps = scraps.map(lambda s: s.encode(errors="surrogatepass")) | st.binary(max_size=4)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(scraps) + text[start + draw(st.sampled_from([0, 1, 4, 40])) :]
    return text
