"""The account page, signing out, and downloading or deleting one's data."""

import json
from typing import Any

from allauth.account import views as allauth
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from binder.services import blocks
from fmsf_site.accounts.forms import ConfirmationForm, refusals_on
from fmsf_site.accounts.services import guests, owners, two_factor
from fmsf_site.accounts.services.users import get_user
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import download_response, signed_in_id
from fmsf_site.userdata import deletion, export
from fmsf_site.userdata.belongings import belongings_of


class DeleteAccountForm(ConfirmationForm):
    for_good = forms.BooleanField(label="I know that this cannot be undone")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user_id = signed_in_id(request)
    context: dict[str, object] = {"blocks": blocks.blocks_by(user_id)}
    if guests.guest_id(request):
        context["belongings"] = belongings_of(user_id)
        return render(request, "account/guest.html", context)
    context["has_two_steps"] = two_factor.is_on(user_id)
    return render(request, "account/account.html", context)


class SignOutView(allauth.LogoutView):
    def post(self, *args: Any, **kwargs: Any) -> Any:
        """Warn a guest first, since they have no way back in."""
        if guests.guest_id(self.request) and "for_good" not in self.request.POST:
            return self.get(*args, **kwargs)
        return super().post(*args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> Any:
        kwargs["belongings"] = belongings_of(signed_in_id(self.request))
        return super().get_context_data(**kwargs)  # type: ignore[no-untyped-call]


@never_cache
@login_required
def download_data(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "account/data.html")
    try:
        data = export.export_data(user=get_user(signed_in_id(request)))
    except Refusal as refusal:
        return render(request, "account/data.html", {"refusal": refusal}, status=refusal.status)
    text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
    return download_response(text.encode(), "my-data.json", "application/json")


@never_cache
@login_required
@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(request)
    user = form.user
    if form.is_valid():
        with refusals_on(form):
            deletion.delete_account(user_id=user.pk, by=user.pk)
            auth.logout(request)
            messages.success(request, "Your account is deleted. Thank you for playing.")
            return redirect("home")
    context = {
        "form": form,
        "belongings": belongings_of(user.pk),
        "is_last_owner": owners.is_last_owner(user.pk),
    }
    return render(request, "account/delete.html", context)
