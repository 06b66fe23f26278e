"""allauth's two-factor views, with this site's forms and pages."""

from typing import Any

from allauth.account.stages import LoginStageController
from allauth.mfa.base.views import AuthenticateView
from allauth.mfa.recovery_codes.views import GenerateRecoveryCodesView
from allauth.mfa.stages import AuthenticateStage
from allauth.mfa.totp.views import ActivateTOTPView
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from fmsf_site.accounts.forms import (
    SecondStepForm,
    SpareCodesForm,
    TurnOnTwoFactorForm,
    refusals_on,
)
from fmsf_site.accounts.services import two_factor
from fmsf_site.accounts.views.recovery import show_new_recovery_code
from fmsf_site.core.http import signed_in_id


@method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")
class SecondStepView(AuthenticateView):
    """Ask for the code, after a password, a recovery code or a reset link."""

    form_class = SecondStepForm
    visitor: Any

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        stage = LoginStageController.enter(request, AuthenticateStage.key)
        if not (stage and stage.login.user and stage.login.user.is_active):
            return redirect("account_login")
        # allauth takes a POST without this field for a security key's, which are not offered.
        data = request.POST.copy()
        data.setdefault("code", "")
        request.POST = data  # type: ignore[assignment]
        # allauth would send a guest away as signed in already, so they are hidden from its check.
        self.visitor, request.user = request.user, AnonymousUser()
        try:
            return super().dispatch(request, *args, **kwargs)
        finally:
            if request.user.is_anonymous:
                request.user = self.visitor

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        request.user = self.visitor  # Signing in merges a guest.
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: SecondStepForm) -> HttpResponse:
        response = super().form_valid(form)
        if not form.user.recovery_digest:  # It went with the old password.
            return show_new_recovery_code(self.request, form.user, then=response["Location"])
        return response


class TurnOnView(ActivateTOTPView):
    def get_form(self, form_class: object = None) -> TurnOnTwoFactorForm:
        return TurnOnTwoFactorForm(self.request, user=self.request.user)

    def get_success_url(self) -> str:
        return self.request.path

    def form_valid(self, form: TurnOnTwoFactorForm) -> HttpResponse:
        code, session_key = form.cleaned_data["code"], self.request.session.session_key
        with refusals_on(form):
            with two_factor.activation(user=form.user, code=code, session_key=session_key):
                super().form_valid(form)
            return _show_spare_codes(self.request)
        return self.form_invalid(form)


class RenewOrTurnOffView(GenerateRecoveryCodesView):
    success_url = reverse_lazy("two-step")

    def get_form(self, form_class: object = None) -> SpareCodesForm:
        return SpareCodesForm(self.request, user=self.request.user)

    def form_valid(self, form: SpareCodesForm) -> HttpResponse:
        with refusals_on(form):
            if "turn_off" not in self.request.POST:
                with two_factor.while_on(form.user):
                    super().form_valid(form)
                return _show_spare_codes(self.request)
            two_factor.turn_off(user=form.user, by=form.user.pk)
            messages.success(self.request, "Two-step sign-in is off.")
            return redirect("account")
        return self.form_invalid(form)


@never_cache
@login_required
@sensitive_post_parameters()
def manage(request: HttpRequest) -> HttpResponseBase:
    if two_factor.is_on(signed_in_id(request)):
        return RenewOrTurnOffView.as_view()(request)
    if not request.user.is_staff:  # A child who lost a phone would lose their cards with it.
        raise PermissionDenied
    return TurnOnView.as_view()(request)


def _show_spare_codes(request: HttpRequest) -> HttpResponse:
    """Answer with the codes, in place of allauth's redirect to a page that can be opened again."""
    codes = two_factor.spare_codes(signed_in_id(request))
    return render(request, "mfa/recovery_codes/index.html", {"codes": codes})
