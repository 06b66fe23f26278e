from django.urls import path

from tournaments.registration import api, views

urlpatterns = [
    path("tournaments/<slug:slug>/register/", views.register, name="register"),
    path("tournaments/<slug:slug>/withdraw/", views.withdraw, name="withdraw"),
    path("tournaments/<slug:slug>/check-in/", views.check_in, name="check-in"),
    path("claim/", views.claim, name="claim"),
    path("claim/<slug:code>/", views.claim, name="claim"),
    path("api/v1/tournaments/<slug:slug>/entry/", api.EntryView.as_view()),
    path("api/v1/tournaments/<slug:slug>/check-in/", api.CheckInView.as_view()),
    path("api/v1/claims/", api.ClaimView.as_view()),
]
