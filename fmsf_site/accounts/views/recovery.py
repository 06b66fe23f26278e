"""Forgotten passwords, and the ways back in: a recovery code, or an e-mail address."""

from http import HTTPStatus
from typing import Any

from allauth.account import views as allauth
from allauth.account.decorators import reauthentication_required
from allauth.account.utils import get_next_redirect_url, perform_login
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from fmsf_site.accounts.forms import EmailForm, RecoveryForm
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import guests, passwords, sessions, two_factor
from fmsf_site.accounts.services.known_browsers import browser_id
from fmsf_site.accounts.services.users import get_user
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import client_address, signed_in_id

_UNSAVED_CODE = "unsaved_recovery_code"


class ResetByMailView(allauth.PasswordResetView):
    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return super().form_valid(form)
        except Refusal as refusal:
            form.add_error(None, f"{refusal.detail} Your recovery code works without mail.")
            page = self.get_context_data(form=form)
            return self.render_to_response(page, status=refusal.status)


class ResetByLinkView(allauth.PasswordResetFromKeyView):
    def logout(self) -> None:
        """Keep a guest signed in, since merely opening a link must not cost them everything."""
        if not guests.guest_id(self.request):
            super().logout()

    def form_valid(self, form: Any) -> HttpResponse:
        """Replace the recovery code too, since the old one is lost or in the wrong hands."""
        response = super().form_valid(form)
        if two_factor.is_on(form.user.pk):  # The new code comes after the second step.
            passwords.cancel_recovery_code(user=form.user)
            return response
        return show_new_recovery_code(self.request, form.user, then=response["Location"])


@never_cache
@sensitive_post_parameters()
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request.POST or None)
    status: int = HTTPStatus.OK
    if form.is_valid():
        browser = browser_id(request, User.objects.known_as(form.cleaned_data["name"]).first())
        try:
            user = passwords.recover(
                **form.cleaned_data, address=client_address(request), browser=browser
            )
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            status = refusal.status
        else:
            messages.success(request, "Your password is changed. Your old code is used up.")
            if two_factor.is_on(user.pk):
                onward: HttpResponse = perform_login(request, user, redirect_url=next_path(request))
                return onward
            sessions.sign_in(request, user)
            return show_new_recovery_code(request, user, then=next_path(request))
    context = {"form": form, "sends_mail": settings.FMSF_SENDS_MAIL}
    return render(request, "account/forgot.html", context, status=status)


def reset_by_mail(request: HttpRequest) -> HttpResponseBase:
    if not settings.FMSF_SENDS_MAIL:
        return redirect("forgot-password")
    return ResetByMailView.as_view()(request)


@never_cache
@login_required
def recovery_code(request: HttpRequest) -> HttpResponse:
    """Show a new code until the user says that it is saved, so that a reload loses nothing."""
    if request.method == "POST":
        request.session.pop(_UNSAVED_CODE, None)
    if _UNSAVED_CODE not in request.session:
        return redirect(next_path(request))
    return render(request, "account/recovery_code.html", {"code": request.session[_UNSAVED_CODE]})


@login_required
@reauthentication_required
def new_recovery_code(request: HttpRequest) -> HttpResponse:
    """Replace the code. It asks for the password, or a borrowed phone could take the account."""
    if request.method == "POST":
        user = get_user(signed_in_id(request))
        return show_new_recovery_code(request, user, then=reverse("account"))
    return render(request, "account/new_recovery_code.html")


@login_required
@reauthentication_required
def change_email(request: HttpRequest) -> HttpResponse:
    """Change the address. It asks for the password, or a borrowed phone could take the account."""
    form = EmailForm(request.POST or None, instance=get_user(signed_in_id(request)))
    if not form.is_valid():
        return render(request, "account/change_email.html", {"form": form})
    passwords.forget_old_addresses(user=form.save())
    messages.success(request, "Saved.")
    return redirect("account")


def show_new_recovery_code(request: HttpRequest, user: User, *, then: str) -> HttpResponse:
    request.session[_UNSAVED_CODE] = passwords.issue_recovery_code(user=user)
    return redirect(via_unsaved_recovery_code(request, then=then))


def show_first_recovery_code(request: HttpRequest, user: User, *, then: str) -> HttpResponse:
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    code = passwords.issue_first_recovery_code(user=user, csrf_secret=secret)
    request.session[_UNSAVED_CODE] = code
    return redirect(via_unsaved_recovery_code(request, then=then))


def via_unsaved_recovery_code(request: HttpRequest, *, then: str) -> str:
    """Return `then`, or the page before it if a code has yet to be saved."""
    is_unsaved = _UNSAVED_CODE in request.session
    return reverse("recovery-code", query={"next": then}) if is_unsaved else then


def next_path(request: HttpRequest) -> str:
    """Return the request's `next` if it is a path on this site, or else the home page."""
    url = get_next_redirect_url(request) or ""
    # redirect() would take anything else for the name of a view.
    return url if url.startswith("/") else reverse("home")
