"""A form carries a seal of what it showed, so that a tap counts only for what was seen."""

from hashlib import sha256


def form_token(*shown: object) -> str:
    return sha256(repr(shown).encode()).hexdigest()[:16]
