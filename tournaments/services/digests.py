"""Short hashes of what a user is shown.

A poll sends one back, to ask whether its page is out of date. A confirmation sends one as its
`seal`, so that it counts only for what was shown.
"""

from hashlib import sha256


def digest(facts: object) -> str:
    return sha256(repr(facts).encode()).hexdigest()[:16]
