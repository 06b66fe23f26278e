"""Two-factor login. allauth's own pages turn a guest away, and draw a QR code that the CSP bars."""

from allauth.account.stages import LoginStageController
from allauth.mfa.adapter import get_adapter
from allauth.mfa.internal.constants import LoginStageKey
from allauth.mfa.totp.internal.auth import clear_totp_secret, get_totp_secret
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from fmsf_site.accounts.services import two_factor
from fmsf_site.accounts.services.known_browsers import browser_id
from fmsf_site.accounts.views.confirmation import ConfirmingForm, code_field, refusals_on, sent
from fmsf_site.accounts.views.sign_in import show_new_recovery_code
from fmsf_site.core.http import client_address, signed_in_id
from fmsf_site.core.qr import qr_for


class CodeForm(forms.Form):
    code = code_field()


class TurningOnForm(ConfirmingForm):
    first_code = code_field("The six digits that it shows now.")


@never_cache
@sensitive_post_parameters()
def second_step(request: HttpRequest) -> HttpResponse:
    """allauth sends here whoever has shown a password, a recovery code or a reset link."""
    stage = LoginStageController.enter(request, LoginStageKey.MFA_AUTHENTICATE.value)
    user = stage and stage.login.user
    if not (user and user.is_active and two_factor.is_on(user.pk)):
        return redirect("account_login")
    form = CodeForm(sent(request))
    if form.is_valid():
        with refusals_on(form):
            two_factor.check_code(
                user_id=user.pk,
                code=form.cleaned_data["code"],
                address=client_address(request),
                browser=browser_id(request, user),
            )
            onward: HttpResponse = stage.exit()
            if not user.recovery_digest:  # It went with the old password.
                return show_new_recovery_code(request, user, then=onward["Location"])
            return onward
    return render(request, "account/second_step.html", {"form": form})


@never_cache
@login_required
@sensitive_post_parameters()
def manage(request: HttpRequest) -> HttpResponse:
    if two_factor.is_on(signed_in_id(request)):
        return _change(request)
    if not request.user.is_staff:  # A child who lost a phone would lose their cards with it.
        raise PermissionDenied
    return _turn_on(request)


def _turn_on(request: HttpRequest) -> HttpResponse:
    # It stays the same, since a phone may load the page again on the way back from the app.
    form, secret = TurningOnForm(request), get_totp_secret()
    if form.is_valid():
        with refusals_on(form):
            code, this_login = form.cleaned_data["first_code"], request.session.session_key
            two_factor.turn_on(user=form.user, secret=secret, code=code, this_login=this_login)
            clear_totp_secret(request)
            return _show_spare_codes(request)
    link = get_adapter().build_totp_url(form.user, secret)
    context = {"form": form, "secret": secret, "link": link, "qr": qr_for(link)}
    return render(request, "account/two_step_off.html", context)


def _change(request: HttpRequest) -> HttpResponse:
    form = ConfirmingForm(request)
    if form.is_valid():
        with refusals_on(form):
            if "turn_off" in request.POST:
                two_factor.turn_off(user=form.user, by=form.user.pk)
                messages.success(request, "Two-step sign-in is off.")
                return redirect("account")
            two_factor.renew_spare_codes(user=form.user)
            return _show_spare_codes(request)
    context = {"form": form, "codes_left": len(two_factor.spare_codes(form.user.pk))}
    return render(request, "account/two_step_on.html", context)


def _show_spare_codes(request: HttpRequest) -> HttpResponse:
    codes = two_factor.spare_codes(signed_in_id(request))
    return render(request, "account/spare_codes.html", {"codes": codes})
