from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from allauth.account import views as allauth
from allauth.account.mixins import RedirectAuthenticatedUserMixin
from allauth.account.utils import get_next_redirect_url, perform_login
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from fmsf_site.accounts.backends import just_signed_up
from fmsf_site.accounts.forms import EmailForm, RecoveryForm, SignUpForm
from fmsf_site.accounts.models import NAME_TAKEN, User
from fmsf_site.accounts.services import moderation, owners, recovery, sign_in, two_factor
from fmsf_site.accounts.services.known_browsers import browser_id
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import act_on_post, client_address, signed_in_id

_UNSAVED_CODE = "unsaved_recovery_code"


class OpenToGuests(RedirectAuthenticatedUserMixin):
    """allauth would send a guest away, as signed in already, so its own check is turned off."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated and not sign_in.guest_id(request):
            return redirect(self.get_authenticated_redirect_url())  # type: ignore[no-untyped-call]
        return super().dispatch(request, *args, **kwargs)


class SignIn(allauth.LoginView, OpenToGuests):
    def get_success_url(self) -> Any:
        """A guest's profile is about to go, so the way back cannot lead there."""
        url = super().get_success_url()  # type: ignore[no-untyped-call]
        guest_id = sign_in.guest_id(self.request)
        if guest_id and url == reverse("games:profile", args=[guest_id]):
            return reverse("account")
        return url

    def form_invalid(self, form: Any) -> Any:
        if form.has_error(NON_FIELD_ERRORS, "suspended"):
            page = "account/account_inactive.html"
            return render(self.request, page, status=HTTPStatus.FORBIDDEN)
        return super().form_invalid(form)


class SignUp(allauth.SignupView, OpenToGuests):
    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:  # The same name was taken between the check and the save.
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        return show_new_recovery_code(self.request, self.user, then=response["Location"])

    def form_invalid(self, form: SignUpForm) -> HttpResponse:
        """On a weak signal the account gets made, the answer is lost, and the form comes again."""
        name, password = form.data.get("username", ""), form.data.get("password1", "")
        if form.errors == {"username": [NAME_TAKEN]}:
            user = just_signed_up(self.request, name=name, password=password)
            if user and not two_factor.is_on(user.pk):
                sign_in.sign_in(self.request, user)
                return show_new_recovery_code(self.request, user, then=_next(self.request))
        response: HttpResponse = super().form_invalid(form)
        return response


class ResetByMail(allauth.PasswordResetView):
    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return super().form_valid(form)
        except Refusal as refusal:
            form.add_error(None, f"{refusal.detail} Your recovery code works without mail.")
            page = self.get_context_data(form=form)
            return self.render_to_response(page, status=refusal.status)


class ResetByLink(allauth.PasswordResetFromKeyView):
    def logout(self) -> None:
        """Merely opening a link must not cost a guest everything."""
        if not sign_in.guest_id(self.request):
            super().logout()

    def form_valid(self, form: Any) -> HttpResponse:
        """The old recovery code is lost, or in the wrong hands, so it goes with the password."""
        response = super().form_valid(form)
        if two_factor.is_on(form.user.pk):  # The new code comes after the second step.
            recovery.cancel_recovery_code(user=form.user)
            return response
        return show_new_recovery_code(self.request, form.user, then=response["Location"])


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
    sign_in.sign_in(request, user)
    return show_new_recovery_code(request, user, then=reverse("admin:index"))


@never_cache
@sensitive_post_parameters()
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request.POST or None)
    status: int = HTTPStatus.OK
    if form.is_valid():
        browser = browser_id(request, User.objects.known_as(form.cleaned_data["name"]).first())
        try:
            user = recovery.recover(
                **form.cleaned_data, address=client_address(request), browser=browser
            )
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            status = refusal.status
        else:
            messages.success(request, "Your password is changed. Your old code is used up.")
            if two_factor.is_on(user.pk):
                onward: HttpResponse = perform_login(request, user, redirect_url=_next(request))
                return onward
            sign_in.sign_in(request, user)
            return show_new_recovery_code(request, user, then=_next(request))
    context = {"form": form, "sends_mail": settings.FMSF_SENDS_MAIL}
    return render(request, "account/forgot.html", context, status=status)


def reset_by_mail(request: HttpRequest) -> HttpResponseBase:
    if not settings.FMSF_SENDS_MAIL:
        return redirect("forgot-password")
    return ResetByMail.as_view()(request)


@never_cache
@login_required
def recovery_code(request: HttpRequest) -> HttpResponse:
    """Shows a new code until the user says that it is saved, so that a reload loses nothing."""
    if request.method == "POST":
        request.session.pop(_UNSAVED_CODE, None)
    if _UNSAVED_CODE not in request.session:
        return redirect(_next(request))
    return render(request, "account/recovery_code.html", {"code": request.session[_UNSAVED_CODE]})


def new_recovery_code(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return show_new_recovery_code(request, _user(request), then=reverse("account"))
    return render(request, "account/new_recovery_code.html")


def change_email(request: HttpRequest) -> HttpResponse:
    form = EmailForm(request.POST or None, instance=_user(request))
    if not form.is_valid():
        return render(request, "account/change_email.html", {"form": form})
    recovery.forget_old_addresses(user=form.save())
    messages.success(request, "Saved.")
    return redirect("account")


@login_required
def new_name_noted(request: HttpRequest) -> HttpResponse:
    act_on_post(request, moderation.note_new_name)
    return redirect(_next(request))


def show_new_recovery_code(request: HttpRequest, user: User, *, then: str) -> HttpResponse:
    request.session[_UNSAVED_CODE] = recovery.issue_recovery_code(user=user)
    return redirect(f"{reverse('recovery-code')}?{urlencode({'next': then})}")


def _owner_link_is_spent(request: HttpRequest) -> HttpResponse:
    return render(request, "account/owner_link_spent.html", status=HTTPStatus.GONE)


def _next(request: HttpRequest) -> str:
    url = get_next_redirect_url(request) or ""
    # redirect() would take anything else for the name of a view.
    return url if url.startswith("/") else reverse("home")


def _user(request: HttpRequest) -> User:
    return User.objects.get(pk=signed_in_id(request))
