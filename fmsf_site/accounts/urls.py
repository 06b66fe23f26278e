from django.urls import include, path

from fmsf_site.accounts import views

urlpatterns = [
    path("setup/<str:token>/", views.owner_setup, name="owner-setup"),
    path("accounts/", views.account, name="account"),
    path("accounts/forgot/", views.forgot_password, name="forgot-password"),
    path("accounts/recovery-code/", views.recovery_code, name="recovery-code"),
    path("accounts/recovery-code/new/", views.new_recovery_code, name="new-recovery-code"),
    # These three stand in for allauth's views at the same paths.
    path("accounts/signup/", views.SignUp.as_view()),
    path("accounts/email/", views.change_email),
    path("accounts/password/reset/", views.reset_by_mail),
    path("accounts/", include("allauth.account.urls")),
]
