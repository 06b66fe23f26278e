from django.urls import path

from tournaments.roster import add_views, signs, views

_ROOT = "admin/entrants/<slug:slug>/"

urlpatterns = [
    path(_ROOT, views.entrants, name="entrants"),
    path(f"{_ROOT}<int:entrant_id>/", views.one_entrant, name="entrant"),
    path(f"{_ROOT}add/", add_views.add_one, name="add-entrant"),
    path(f"{_ROOT}import/", add_views.import_list, name="import-entrants"),
    path(f"{_ROOT}sign/", signs.check_in_sign, name="check-in-sign"),
    path(f"{_ROOT}claims/", signs.claim_slips, name="claim-slips"),
]
