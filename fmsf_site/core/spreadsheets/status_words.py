"""Classify one cell as a status or a reply: "Paid", "refunded", "Sorry, can't make it"."""

import re
from enum import Enum, auto
from functools import lru_cache

from fmsf_site.core.spreadsheets.tables import Shape, shape_of, words_of


class Meaning(Enum):
    """Whether a row counts (IN) or not (OUT). What YES and NO mean depends on the heading."""

    YES = auto()
    NO = auto()
    IN = auto()
    OUT = auto()
    LIKELY = auto()
    UNLIKELY = auto()
    UNKNOWN = auto()


_CANCELLED = (
    r"cancel+ed|refunded|void(?:ed)?|declined|rejected|denied|failed|expired|withdr[ae]wn?|revoked"
    r"|deleted|charged? ?back|not? (?:longer )?(?:attending|going|coming|playing|show)|dropped out"
    r"|(?:cant|can ?not|wont|unable to|will not) (?:make it|come|go|attend|play|be there)"
    r"|(?:backed|pulled|count me) out|not this (?:year|time)"
    r"|storniert|erstattet|abgesagt|abgelehnt|abgelaufen"
    r"|annulee?|remboursee?|refusee?|cancelad[oa]|geannuleerd"
)
_REFUND = r"(?:(?!no |partial )\w+ )?(?:refund|reversal)"
_MEANINGS = {
    Meaning.YES: r"^(?:yes|yep|yeah|true|ja|oui|si)\b|^[xy]$",
    Meaning.NO: r"^(?:no|n|nope|false|nein|non|nee)(?:$| (?:i|we|he|she|they|sorry|thanks?|not)\b)",
    Meaning.LIKELY: (
        r"\b(?:partial\w*|partly|pending|maybe|tentative\w*|unpaid|not (?:yet )?(?:paid|sure)"
        r"|unsure|awaiting payment|on hold|probably|unconfirmed|not confirmed)\b"
    ),
    Meaning.UNLIKELY: (
        r"\b(?:wait ?list\w*|waiting list|invited|interested|needs ?action|unanswered"
        r"|(?:no|not|not yet|awaiting) (?:respon|repl|answer)\w*)\b"
    ),
    Meaning.OUT: (
        rf"(?<!not )\b(?:{_CANCELLED}|cancel+(?:ation)?|refund|declines?|regrets?|failure"
        r"|transferred|ended|abandoned|reversed|returned|disabled|deactivated|inactive|invalid|removed"
        r"|dropped|spam|trash|not (?:approved|accepted|valid|active|registered)|absent)\b"
    ),
    Meaning.IN: (
        r"^not (?:checked in|scanned|arrived|refunded|cancel+ed|used|redeemed)$|^(?!.*\bnot?\b).*\b"
        r"(?:paid|complete|completed|approved|accept(?:s|ed)?|attend(?:ing|ed)|going|coming|ok|valid"
        r"|confirmed|registered|checked ?in|active|enabled|success\w*|succeeded|processing|payment"
        r"|(?:un)?fulfilled|booked|placed|issued|free|comp|captured|collected|settled|authori[sz]ed|unused"
        r"|publish(?:ed)?|available|delivered|(?:un)?shipped|be there|count me in"
        r"|entered|enrolled|present|owned|sale"
        r"|bezahlt|bestatigt|zugesagt|payee?|confirmee?|validee?|pagado|confirmado|betaald)\b"
    ),
}
_TICKS = {"✓": "yes", "✔": "yes", "✅": "yes", "❌": "no"}
_HEDGE = re.compile(r"\b(?:but|only|just|if|unless)\b")


def is_status(cell: str) -> bool:
    """Return whether a cell is a status or a reply, and nothing else."""
    text = " ".join(words_of(cell))
    plain = (
        r"yes|no|maybe|true|false|paid|unpaid|pending|going|attending|approved|confirmed|accepted"
    )
    return bool(re.fullmatch(rf"{plain}|completed|checked in|{_CANCELLED}", text))


def meaning_of(cell: str) -> Meaning:
    return _meaning_of_start(cell[:200])


@lru_cache(maxsize=4096)
def _meaning_of_start(cell: str) -> Meaning:
    text = " ".join(words_of(cell)) or _TICKS.get(cell[:1], "")
    found = (meaning for meaning, pattern in _MEANINGS.items() if re.search(pattern, text))
    meaning = next(found, Meaning.UNKNOWN)
    is_hedged = meaning in (Meaning.YES, Meaning.IN) and _HEDGE.search(text)
    return Meaning.UNKNOWN if is_hedged else meaning


def is_cancellation(cell: str) -> bool:
    """Return whether the whole cell cancels its row, as "Sorry, I can't come" does."""
    text = " ".join(words_of(cell))
    return bool(re.fullmatch(rf"(?:sorry )?(?:i )?(?:{_CANCELLED}|{_REFUND})", text))


def mentions_cancellation(cell: str) -> bool:
    text = " ".join(words_of(cell))
    return bool(re.search(rf"(?<!not )\b(?:{_CANCELLED})\b|^{_REFUND}$", text))


def is_refund(cell: str) -> bool:
    """Return whether a cell marks a refund of another row's payment."""
    is_negative = re.match(r"[$€£]?-[$€£]?[0.,]*[1-9]", cell)
    return bool(is_negative or re.fullmatch(_REFUND, " ".join(words_of(cell))))


def is_cancellation_word(cell: str) -> bool:
    """Return whether a cell is just one word such as "cancelled" or "void"."""
    return bool(re.fullmatch("(?i)cancel+ed|refunded|void(?:ed)?|failed|expired|lapsed", cell))


def is_zero(cell: str) -> bool:
    return shape_of(cell) in (Shape.NUMBER, Shape.MONEY) and not re.search("[1-9]", cell)
