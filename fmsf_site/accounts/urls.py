from allauth.account import views as allauth
from allauth.account.decorators import reauthentication_required
from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path

from fmsf_site.accounts import api, players, views
from fmsf_site.accounts.guests import not_for_guests
from fmsf_site.accounts.pages import api_tokens, own_data, two_step

# A guest has no password, address or recovery code.
signed_up = not_for_guests("account_signup")

# Either of these two would let a borrowed phone take the account, so they ask for the password.
new_recovery_code = login_required(reauthentication_required(views.new_recovery_code))
change_email = login_required(reauthentication_required(views.change_email))

urlpatterns = [
    path("setup/<str:token>/", views.owner_setup, name="owner-setup"),
    path("accounts/", views.account, name="account"),
    path("accounts/forgot/", views.forgot_password, name="forgot-password"),
    path("accounts/recovery-code/", views.recovery_code, name="recovery-code"),
    path("accounts/recovery-code/new/", signed_up(new_recovery_code), name="new-recovery-code"),
    path("accounts/new-name/", views.new_name_noted, name="new-name-noted"),
    path("accounts/data/", own_data.download_data, name="download-data"),
    path("accounts/delete/", own_data.delete_account, name="delete-account"),
    path("accounts/tokens/", signed_up(api_tokens.list_and_make), name="api-tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", api_tokens.revoke, name="revoke-token"),
    path("accounts/two-step/", two_step.manage, name="two-step"),
    path("accounts/login/second-step/", two_step.second_step, name="mfa_authenticate"),
    path("players/<int:user_id>/actions/", players.actions, name="player-actions"),
    path("api/v1/blocks/", api.Blocks.as_view()),
    path("api/v1/blocks/<int:player_id>/", api.OneBlock.as_view()),
    path("api/v1/reports/", api.Reports.as_view()),
    path("api/v1/account/data/", api.OwnData.as_view()),
    path("api/v1/account/delete/", api.DeleteAccount.as_view()),
    path("api/v1/account/tokens/", api.Tokens.as_view()),
    path("api/v1/account/tokens/<int:token_id>/", api.OneToken.as_view()),
    # These stand in for allauth's views at the same paths.
    path("accounts/signup/", views.SignUp.as_view()),
    path("accounts/login/", views.SignIn.as_view()),
    path("accounts/logout/", views.SignOut.as_view()),
    path("accounts/email/", signed_up(change_email)),
    path("accounts/reauthenticate/", signed_up(allauth.reauthenticate)),
    path("accounts/password/change/", signed_up(allauth.password_change)),
    path("accounts/password/set/", signed_up(allauth.password_set)),
    path("accounts/password/reset/", views.reset_by_mail),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.ResetByLink.as_view(),
    ),
    path("accounts/", include("allauth.account.urls")),
]
