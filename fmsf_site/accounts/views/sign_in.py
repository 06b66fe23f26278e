"""Signing in, signing up, and the first owner's link."""

from http import HTTPStatus
from typing import Any

from allauth.account import views as allauth
from allauth.account.mixins import RedirectAuthenticatedUserMixin
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from fmsf_site.accounts.backends import authenticate_new_account
from fmsf_site.accounts.forms import SignUpForm
from fmsf_site.accounts.models import NAME_TAKEN
from fmsf_site.accounts.services import guests, owners, sessions, two_factor
from fmsf_site.accounts.views import recovery
from fmsf_site.core.errors import Refusal


class OpenToGuestsMixin(RedirectAuthenticatedUserMixin):
    """Redirects a signed-in user, but not a guest. allauth's own check is off in the settings."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated and not guests.guest_id(request):
            return redirect(self.get_authenticated_redirect_url())  # type: ignore[no-untyped-call]
        return super().dispatch(request, *args, **kwargs)


class SignInView(allauth.LoginView, OpenToGuestsMixin):
    def get_success_url(self) -> Any:
        """Lead to the account page in place of a guest's own profile, which is about to go."""
        url = super().get_success_url()  # type: ignore[no-untyped-call]
        guest_id = guests.guest_id(self.request)
        if guest_id and url == reverse("games:profile", args=[guest_id]):
            return reverse("account")
        return url

    def form_invalid(self, form: Any) -> Any:
        if form.has_error(NON_FIELD_ERRORS, "suspended"):
            page = "account/account_inactive.html"
            return render(self.request, page, status=HTTPStatus.FORBIDDEN)
        return super().form_invalid(form)


class SignUpView(allauth.SignupView, OpenToGuestsMixin):
    def get_authenticated_redirect_url(self) -> str:
        """Lead a second tap to the recovery code, if the first has signed in but not shown it."""
        url: str = super().get_authenticated_redirect_url()  # type: ignore[no-untyped-call]
        return recovery.via_unsaved_recovery_code(self.request, then=url)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:  # The same name was taken between the check and the save.
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        return recovery.show_first_recovery_code(self.request, self.user, then=response["Location"])

    def form_invalid(self, form: SignUpForm) -> HttpResponse:
        """Sign in whoever sends the form twice, as happens when a weak signal loses the answer."""
        name, password = form.data.get("username", ""), form.data.get("password1", "")
        if form.errors == {"username": [NAME_TAKEN]}:
            user = authenticate_new_account(self.request, name=name, password=password)
            if user and not two_factor.is_on(user.pk):
                sessions.sign_in(self.request, user)
                then = recovery.next_path(self.request)
                return recovery.show_first_recovery_code(self.request, user, then=then)
        response: HttpResponse = super().form_invalid(form)
        return response


@never_cache
@sensitive_post_parameters()
def owner_setup(request: HttpRequest, token: str) -> HttpResponse:
    if not owners.is_invited(token):
        return _owner_link_is_spent(request)
    form = SignUpForm(request.POST or None)
    if not form.is_valid():
        return render(request, "account/owner_setup.html", {"form": form})
    try:
        with transaction.atomic():
            user: Any = form.save(request)
            owners.make_owner(user=user, token=token)
    except (Refusal, IntegrityError):
        return _owner_link_is_spent(request)
    sessions.sign_in(request, user)
    return recovery.show_new_recovery_code(request, user, then=reverse("admin:index"))


def _owner_link_is_spent(request: HttpRequest) -> HttpResponse:
    return render(request, "account/owner_link_spent.html", status=HTTPStatus.GONE)
