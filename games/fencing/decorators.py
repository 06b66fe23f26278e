from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase

from games.availability import FENCING, check_offered

View = Callable[..., HttpResponseBase]


def while_offered(view: View) -> View:
    """Serve a page only while the owner has fencing switched on."""

    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        check_offered(FENCING)
        return view(request, **kwargs)

    return checked
