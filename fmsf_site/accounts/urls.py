from allauth.account.decorators import reauthentication_required
from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path

from fmsf_site.accounts import views

# Either of these two would let a borrowed phone take the account, so they ask for the password.
new_recovery_code = login_required(reauthentication_required(views.new_recovery_code))
change_email = login_required(reauthentication_required(views.change_email))

urlpatterns = [
    path("setup/<str:token>/", views.owner_setup, name="owner-setup"),
    path("accounts/", views.account, name="account"),
    path("accounts/forgot/", views.forgot_password, name="forgot-password"),
    path("accounts/recovery-code/", views.recovery_code, name="recovery-code"),
    path("accounts/recovery-code/new/", new_recovery_code, name="new-recovery-code"),
    # These stand in for allauth's views at the same paths.
    path("accounts/signup/", views.SignUp.as_view()),
    path("accounts/email/", change_email),
    path("accounts/password/reset/", views.reset_by_mail),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.ResetByLink.as_view(),
    ),
    path("accounts/", include("allauth.account.urls")),
]
