from urllib.parse import unquote

from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin


class RefuseNulMiddleware(MiddlewareMixin):
    """No page has a NUL in its address, and PostgreSQL raises an error if asked about one."""

    def process_request(self, request: HttpRequest) -> None:
        if "\0" in unquote(request.get_full_path()):
            raise Http404
