"""Find the codes in pasted text, such as a list, some links or a chat message."""

import re
import unicodedata
from collections.abc import Iterator

from django.conf import settings

from fmsf_site.core import codes

# For imported codes and stage words. A minted code has exactly `codes.LENGTH` characters.
MIN_CODE_LENGTH = 6
MIN_WORD_LENGTH = 4
MAX_CODE_LENGTH = 64

_THREE_GROUPS = re.compile(r"\w{3,5}(\W+\w{3,5}){2}\W*")
_FORMATTED_CODE = re.compile(r"(?<![\w-])\w{4}-\w{4}-\w{4}(?![\w-])", re.ASCII)
_TIME = re.compile(r"\d:\d\d")
_TIME_DATE_OR_ADDRESS = re.compile(r"\d[:/.]\d|^\W*\+\d|://|@")


def extract_codes(pasted: str) -> list[str]:
    """Return each possible code once, as written. Doubtful ones are kept, to get an answer."""
    text = unicodedata.normalize("NFKC", pasted)
    if not codes.LINK.search(text) and _is_minted(text):
        return [text.strip()]
    text = re.sub(r"[^\s,;]+", lambda word: _separate_codes(word[0]), text)
    found = [code for piece in re.split(r"[\r\n,;]", text) for code in _codes_in(piece.split())]
    by_text = {codes.normalise(code): code for code in found}
    return _drop_surplus_phrases([code for text, code in by_text.items() if text])


def is_certain_code(piece: str) -> bool:
    """Return whether this is a link or a minted code, and not prose that passes by chance."""
    if codes.LINK.search(piece):
        return True
    if _TIME.search(piece):
        return False
    return _is_minted(piece) and (" " not in piece or _has_digit(piece) or piece.isupper())


def is_phrase(piece: str) -> bool:
    """Return whether this reads like part of a message. It may still be a stage word."""
    if is_certain_code(piece):
        return False
    if " " in piece:
        return not (_has_digit(piece) and _THREE_GROUPS.fullmatch(piece))
    return not _looks_like_code(piece) or bool(_TIME_DATE_OR_ADDRESS.search(piece))


def likeliest_first(pieces: list[str]) -> list[str]:
    """Sort certain codes first, then what looks like a code, then phrases, shortest first."""

    def rank(piece: str) -> tuple[int, ...]:
        if is_phrase(piece):
            return 2, _has_digit(piece), len(piece.split())
        return (0,) if is_certain_code(piece) else (1,)

    return sorted(pieces, key=rank)


def _drop_surplus_phrases(pieces: list[str]) -> list[str]:
    """Trim a long message's phrases to the limit. A long list is left whole, to be refused."""
    count = sum(not is_phrase(piece) for piece in pieces)
    if not 0 < 2 * count <= len(pieces) or count > settings.FMSF_CODES_AT_ONCE:
        return pieces
    kept = set(likeliest_first(pieces)[: settings.FMSF_CODES_AT_ONCE])
    return [piece for piece in pieces if piece in kept]


def _separate_codes(word: str) -> str:
    """Put spaces round a minted code that touches other text, as in "code:ABCD-EFGH-JKMN"."""
    if codes.LINK.search(word) or _is_minted(word):
        return word
    return _FORMATTED_CODE.sub(lambda m: f" {m[0]} " if _is_minted(m[0]) else m[0], word)


def _codes_in(words: list[str]) -> Iterator[str]:
    """Yield the links and minted codes in a line, and the possible codes between them."""
    run: list[str] = []
    start, is_alone = 0, True
    while start < len(words):
        if length := _code_word_count(words[start : start + codes.LENGTH]):
            yield from _other_codes_in(run, is_alone=False)
            yield " ".join(words[start : start + length])
            run, is_alone = [], False
        elif words[start].endswith(":") and words[start + 1 :]:
            run = []  # It was a label, such as "Your code:".
        else:
            run.append(words[start])
        start += length or 1
    yield from _other_codes_in(run, is_alone=is_alone)


def _other_codes_in(words: list[str], *, is_alone: bool) -> Iterator[str]:
    """Yield the words that look like imported codes, or else all as one possible stage word."""
    if printed := [word for word in words if _looks_like_code(word)]:
        yield from printed
    elif is_alone or len(codes.normalise("".join(words))) >= MIN_WORD_LENGTH:
        yield " ".join(words)


def _code_word_count(words: list[str]) -> int:
    """Return how many leading words form a link or a minted code, or 0."""
    if codes.LINK.search(words[0]):
        return 1
    for length, word in enumerate(words, 1):
        # A time stamp and the words round it would pass the check about one time in 32.
        if codes.LINK.search(word) or _TIME.search(word):
            break
        if _is_minted("".join(words[:length])):
            return length
    return 0


def _is_minted(written: str) -> bool:
    return not codes.typo_message(codes.normalise(written))


def _looks_like_code(word: str) -> bool:
    return _has_digit(word) and len(codes.normalise(word)) >= MIN_CODE_LENGTH


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
