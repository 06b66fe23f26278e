from allauth.account import views as allauth
from django.urls import include, path, re_path

from fmsf_site.accounts import api
from fmsf_site.accounts.decorators import not_for_guests
from fmsf_site.accounts.views import recovery, sign_in, tokens, two_factor

# A guest has no password, address or recovery code.
signed_up = not_for_guests("account_signup")

urlpatterns = [
    path("setup/<str:token>/", sign_in.owner_setup, name="owner-setup"),
    path("accounts/forgot/", recovery.forgot_password, name="forgot-password"),
    path("accounts/recovery-code/", recovery.recovery_code, name="recovery-code"),
    path(
        "accounts/recovery-code/new/",
        signed_up(recovery.new_recovery_code),
        name="new-recovery-code",
    ),
    path("accounts/tokens/", signed_up(tokens.list_and_create), name="api-tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke-token"),
    path("accounts/two-step/", two_factor.manage, name="two-step"),
    path("accounts/two-step/", two_factor.manage, name="mfa_deactivate_totp"),  # allauth's name.
    path(
        "accounts/login/second-step/", two_factor.SecondStepView.as_view(), name="mfa_authenticate"
    ),
    path("api/v1/reports/", api.ReportView.as_view()),
    path("api/v1/account/tokens/", api.TokenListView.as_view()),
    path("api/v1/account/tokens/<int:token_id>/", api.TokenView.as_view()),
    # These stand in for allauth's views at the same paths.
    path("accounts/login/", sign_in.SignInView.as_view()),
    path("accounts/email/", signed_up(recovery.change_email)),
    path("accounts/reauthenticate/", signed_up(allauth.reauthenticate)),
    path("accounts/password/change/", signed_up(allauth.password_change)),
    path("accounts/password/set/", signed_up(allauth.password_set)),
    path("accounts/password/reset/", recovery.reset_by_mail),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        recovery.ResetByLinkView.as_view(),
    ),
    path("accounts/", include("allauth.account.urls")),
]
