"""View decorators that make a guest, or turn one away."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from fmsf_site.accounts.services import guests
from fmsf_site.core.errors import Refusal

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]
AnyView = Callable[..., HttpResponseBase]


def guest_login_on_post(view: View[P]) -> View[P]:
    """Sign a visitor in as a new guest when they post to the view. A GET may be anonymous."""

    @wraps(view)
    def wrapper(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if request.method == "POST" and not request.user.is_authenticated:
            try:
                guests.sign_in_as_guest(request)
            except Refusal as refusal:
                context = {"refusal": refusal}
                return render(request, "account/no_guests.html", context, status=refusal.status)
        return view(request, *args, **kwargs)

    return wrapper


def not_for_guests(instead: str) -> Callable[[AnyView], AnyView]:
    """Send a guest to the URL named `instead`."""

    def decorate(view: AnyView) -> AnyView:
        @wraps(view)
        def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if guests.guest_id(request):
                return redirect_to_login(request.GET.get("next", ""), instead)
            return view(request, *args, **kwargs)

        return wrapper

    return decorate
