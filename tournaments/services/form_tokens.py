"""Tokens that make a confirmation count only for what the user was shown.

Forms and the API carry the token in a field called `seal`.
"""

from hashlib import sha256


def form_token(*shown: object) -> str:
    return sha256(repr(shown).encode()).hexdigest()[:16]
