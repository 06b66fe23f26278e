from django.urls import path

from fmsf_site.userdata import api
from fmsf_site.userdata.views import account, players

urlpatterns = [
    path("accounts/", account.account, name="account"),
    path("accounts/logout/", account.SignOutView.as_view()),  # In place of allauth's.
    path("accounts/data/", account.download_data, name="download-data"),
    path("accounts/delete/", account.delete_account, name="delete-account"),
    path("players/<int:user_id>/actions/", players.actions, name="player-actions"),
    path("api/v1/blocks/", api.BlockListView.as_view()),
    path("api/v1/blocks/<int:player_id>/", api.BlockView.as_view()),
    path("api/v1/account/data/", api.DataExportView.as_view()),
    path("api/v1/account/delete/", api.DeleteAccountView.as_view()),
]
