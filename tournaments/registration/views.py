from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import act_on_post, client_address
from games.matches.forms import DeckForm
from tournaments.models.tournaments import Tournament
from tournaments.presenters.registration import entry_context
from tournaments.services import claims, registration


class ClaimForm(forms.Form):
    code = forms.CharField(
        label="Your claim code",
        max_length=100,
        help_text="An organizer shows it to you, or gives it to you on a slip.",
        widget=forms.TextInput({"class": "code", "autocomplete": "off", "spellcheck": "false"}),
    )


def check_in(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the page that the sign links to. Only a POST checks in, since apps prefetch links."""
    tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
    key = request.GET.get("key", "")
    if request.method == "POST" and request.user.is_authenticated:
        form = DeckForm(request.POST, engine=tournament.engine, user_id=request.user.pk)
        if form.is_valid():
            details = {"tournament_id": tournament.pk, "key": key, **form.cleaned_data}
            act_on_post(request, registration.check_in, **details)
        return redirect(tournament)
    context = entry_context(tournament, request.user.pk)
    context["has_scanned"] = registration.is_sign_key(tournament, key)
    return render(request, "tournaments/registration/check_in.html", context)


def claim(request: HttpRequest, code: str = "") -> HttpResponse:
    """Show whose entry a claim code is for, and claim it on a POST."""
    code = code or request.GET.get("code", "")
    form = ClaimForm({"code": code} if code else None)
    context: dict[str, Any] = {"form": form}
    if request.user.is_authenticated and form.is_valid():
        service = claims.claim if request.method == "POST" else claims.look_up
        try:
            entrant = service(user_id=request.user.pk, code=code, address=client_address(request))
        except Refusal as refusal:
            form.add_error("code", refusal.detail)
        else:
            if entrant.user_id:
                messages.success(request, f"The entry of {entrant.name} is yours.")
                return redirect(entrant.tournament)
            context["entrant"] = entrant
    return render(request, "tournaments/registration/claim.html", context)


@login_required
def register(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
    form = DeckForm(request.POST, engine=tournament.engine, user_id=request.user.pk)
    if form.is_valid():
        act_on_post(
            request, registration.register, tournament_id=tournament.pk, **form.cleaned_data
        )
    return redirect(tournament)


@login_required
def withdraw(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
    act_on_post(request, registration.withdraw, tournament_id=tournament.pk)
    return redirect(tournament)
