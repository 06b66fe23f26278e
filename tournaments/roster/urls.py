from django.urls import path

from tournaments.roster import print_views, views

_ROOT = "admin/entrants/<slug:slug>/"

urlpatterns = [
    path(_ROOT, views.entrant_list, name="entrants"),
    path(f"{_ROOT}<int:entrant_id>/", views.entrant_detail, name="entrant"),
    path(f"{_ROOT}add/", views.add_entrant, name="add-entrant"),
    path(f"{_ROOT}import/", views.import_list, name="import-entrants"),
    path(f"{_ROOT}sign/", print_views.check_in_sign, name="check-in-sign"),
    path(f"{_ROOT}claims/", print_views.claim_slips, name="claim-slips"),
]
