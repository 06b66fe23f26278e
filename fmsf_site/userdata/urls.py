from django.urls import path

from binder.views.reveal import SignUpInPlaceView
from fmsf_site.userdata import api, guest_link_pages, privacy_page, views

urlpatterns = [
    path("accounts/", views.account, name="account"),
    path("accounts/logout/", views.SignOutView.as_view()),  # In place of allauth's.
    path("accounts/signup/", SignUpInPlaceView.as_view()),  # Likewise.
    path("accounts/move/", guest_link_pages.new_link, name="new-guest-link"),
    path("accounts/move/<str:token>/", guest_link_pages.open_link, name="guest-link"),
    path("accounts/new-name/", views.acknowledge_new_name, name="new-name-noted"),
    path("accounts/data/", views.download_data, name="download-data"),
    path("accounts/delete/", views.delete_account, name="delete-account"),
    path("privacy/", privacy_page.privacy, name="privacy"),
    path("players/<int:user_id>/actions/", views.player_actions, name="player-actions"),
    path("api/v1/blocks/", api.BlockListView.as_view()),
    path("api/v1/blocks/<int:player_id>/", api.BlockView.as_view()),
    path("api/v1/account/data/", api.DataExportView.as_view()),
    path("api/v1/account/delete/", api.DeleteAccountView.as_view()),
]
