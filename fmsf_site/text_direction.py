"""The step of every response that keeps names from reordering sentences."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from binder.base.bidi import isolated_html


class IsolateNamesMiddleware(MiddlewareMixin):
    """Isolate the right-to-left text of every page, so that no template or message has to."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and isinstance(response, HttpResponse) and not response.content.isascii():
            response.content = isolated_html(response.text)
        return response
