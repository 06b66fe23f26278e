"""Keep right-to-left names from reordering the English sentences around them.

The site's own text is English, so all right-to-left text comes from users. Each run of it is
wrapped in Unicode isolate characters on output, and is stored without them. `js/bidi.js` does the
same for text that scripts write.
"""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
CONTROLS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"

_ASCII = bytes(range(128))
_CONTROL = re.compile(f"[{CONTROLS}]")
_RTL_OR_CONTROL = re.compile(f"[{_RTL}{CONTROLS}]")
# A word includes an initial before it. Any other full stop and space ends a run, as a comma does.
_WORD = rf"(?:[{_RTL}]\. )?[{_RTL}][{_RTL}\u0300-\u036f\u200c\u200d0-9]*"
_JOIN = r"""(?:['\u2019"]|&#x27;|&quot;) ?|[-. _@+]"""
_RUN = re.compile(f"{_WORD}(?:(?:{_JOIN}){_WORD})*")

_TAG_BODY = r"""(?:[^>"']|"[^"]*"|'[^']*')*+"""
_MARKUP = re.compile(
    rf"""
        <!--.*?-->
      | <(?P<raw>script|style|textarea)\b.*?</(?P=raw)>
      | <(?P<prose>div|p|i)\b[^<>]*\ dir="auto".*?</(?P=prose)>
      | <{_TAG_BODY}>
      | (?P<text>[^<]+)
    """,
    re.DOTALL | re.VERBOSE,
)


def strip_controls(text: str) -> str:
    """Drop the invisible characters that set the direction of text."""
    return _CONTROL.sub("", text)


def isolate_text(text: str) -> str:
    """Isolate the right-to-left runs of plain text, and drop its other direction controls."""
    return _RUN.sub("\u2068\\g<0>\u2069", strip_controls(text))


def isolate_html(page: str) -> str:
    """Isolate the text of a page, but not attributes, text areas, scripts or styles.

    A div, p or i with `dir="auto"` is skipped too, since it holds a user's own paragraphs.
    """
    return _MARKUP.sub(lambda part: isolate_text(part[0]) if part["text"] else part[0], page)


class BidiIsolationMiddleware(MiddlewareMixin):
    """Isolate the right-to-left text of every page, so that no template or message has to."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and isinstance(response, HttpResponse):
            beyond_ascii = response.content.translate(None, _ASCII)  # Far quicker to search.
            if _RTL_OR_CONTROL.search(beyond_ascii.decode(response.charset)):
                response.content = isolate_html(response.text)
        return response
