"""The account page, signing out, downloading or deleting one's data, and blocking or reporting."""

import json
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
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
from fmsf_site.accounts.models import Report, User
from fmsf_site.accounts.services import guests, moderation, owners, two_factor
from fmsf_site.accounts.services.users import get_user
from fmsf_site.accounts.views.recovery import next_path
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.http import act_on_post, download_response, refusals_as_messages, signed_in_id
from fmsf_site.userdata import deletion, export
from fmsf_site.userdata.belongings import belongings_of
from games.profiles.players import get_visible_player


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


@login_required
def acknowledge_new_name(request: HttpRequest) -> HttpResponse:
    act_on_post(request, moderation.acknowledge_new_name)
    return redirect(next_path(request))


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


@login_required
def player_actions(request: HttpRequest, user_id: int) -> HttpResponse:
    me = signed_in_id(request)
    player = get_visible_player(user_id, viewer_id=me)
    if player.pk == me:
        return redirect("account")
    if request.method == "POST":
        with refusals_as_messages(request):
            messages.success(request, _block_or_report(request, player))
        return redirect("account" if "from_account" in request.POST else request.get_full_path())
    context = {
        "player": player,
        "is_blocked": blocks.blocks_by(me).filter(blocked=player).exists(),
        "is_reported": moderation.has_reported(user_id=me, player_id=user_id, name=player.username),
        "reasons": Report.Reason.choices,
        "back": get_next_redirect_url(request),
    }
    return render(request, "account/player_actions.html", context)


def _block_or_report(request: HttpRequest, player: User) -> str:
    who = {"user_id": signed_in_id(request), "player_id": player.pk}
    match request.POST.get("do"):
        case "block":
            blocks.block(**who)
            return f"You have blocked {player}."
        case "unblock":
            blocks.unblock(**who)
            return f"You have unblocked {player}."
        case "report":
            moderation.report(**who, reason=request.POST.get("reason", ""))
            return "Thank you. The site's owner will look at that name."
    raise invalid("Choose whether to block or to report.")
