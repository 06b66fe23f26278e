from django.urls import path, re_path

from binder import api, views

app_name = "binder"

urlpatterns = [
    path("redeem/", views.redeem_code, name="redeem"),
    path("redeem/waiting/", views.waiting_code, name="waiting"),
    # Printed on paper, so it stays for good. Phones may type it with a capital or a slash.
    path("r/<str:code>", views.redeem_code, name="code-link"),
    re_path(r"^[rR]/(?P<code>[^/]*)/?$", views.redeem_code),
    path("binder/", views.binder, name="binder"),
    path("binder/new/<int:pk>/", views.reveal, name="reveal"),
    path("api/v1/redemptions/", api.Redemptions.as_view(), name="api-redemptions"),
    path("api/v1/binder/", api.Binder.as_view(), name="api-binder"),
]
