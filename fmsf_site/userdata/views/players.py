"""The page on which one player blocks or reports another."""

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from binder.services import blocks
from fmsf_site.accounts.models import Report, User
from fmsf_site.accounts.services import reports
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.http import signed_in_id
from games.profiles.players import get_visible_player


@login_required
def actions(request: HttpRequest, user_id: int) -> HttpResponse:
    me = signed_in_id(request)
    try:
        player = get_visible_player(user_id, viewer_id=me)
    except Refusal as refusal:
        raise Http404 from refusal
    if player.pk == me:
        return redirect("account")
    if request.method == "POST":
        try:
            messages.success(request, _act(request, player))
        except Refusal as refusal:
            messages.error(request, refusal.detail)
        return redirect("account" if "from_account" in request.POST else request.get_full_path())
    context = {
        "player": player,
        "is_blocked": blocks.blocks_by(me).filter(blocked=player).exists(),
        "is_reported": reports.has_reported(user_id=me, player_id=user_id, name=player.username),
        "reasons": Report.Reason.choices,
        "back": get_next_redirect_url(request),
    }
    return render(request, "account/player_actions.html", context)


def _act(request: HttpRequest, player: User) -> str:
    who = {"user_id": signed_in_id(request), "player_id": player.pk}
    match request.POST.get("do"):
        case "block":
            blocks.block(**who)
            return f"You have blocked {player}."
        case "unblock":
            blocks.unblock(**who)
            return f"You have unblocked {player}."
        case "report":
            reports.report(**who, reason=request.POST.get("reason", ""))
            return "Thank you. The site's owner will look at that name."
    raise invalid("Choose whether to block or to report.")
