from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from binder.models.cards import Character
from binder.models.trades import Trade
from binder.presenters.collections import collector_of
from binder.presenters.pockets import POCKETS_PER_PAGE, listed_for, pockets_of
from binder.presenters.trades import choices_for, matches_for, paginate_choices
from binder.services import collections
from binder.services import trades as trade_services
from fmsf_site.accounts.services.guests import is_guest
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import act_on_post, signed_in_id

MAX_PAST_TRADES = 20
OFFERS_PER_PAGE = 10
MAX_SEARCH_LENGTH = 100

_ANSWERS = {
    "accept": trade_services.accept,
    "decline": trade_services.decline,
    "withdraw": trade_services.withdraw,
}


@login_required
def trades(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        act_on_post(request, collections.set_matching, matching="on" in request.POST)
        return redirect("binder:trades")
    return _overview(request)


@login_required
def new_trade(request: HttpRequest) -> HttpResponse:
    user_id, name = signed_in_id(request), request.GET.get("with", "")
    params = request.POST if request.method == "POST" else request.GET
    give, take = params.getlist("give"), params.getlist("take")
    try:
        partner = trade_services.partner_named(user_id=user_id, name=name)
    except Refusal as refusal:
        return _overview(request, name, refusal)
    status = 200
    if request.method == "POST" and "look" not in params:
        try:
            return redirect(trade_services.offer(user_id=user_id, to=name, give=give, take=take))
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            status = refusal.status

    lists = choices_for(user_id=user_id, partner_id=partner.pk, give=give, take=take)
    search = params.get("q", "")[:MAX_SEARCH_LENGTH].strip()
    paged_list, _, number = params.get("look", "").partition(" ")
    is_asking = search or paged_list == "others" or any(one.is_ticked for one in lists["others"])
    context = {
        **lists,
        "partner": partner,
        "pickers": {
            key: paginate_choices(
                key, choices, search=search, number=number if key == paged_list else ""
            )
            for key, choices in lists.items()
        },
        "search": search,
        "is_long": any(len(choices) > POCKETS_PER_PAGE for choices in lists.values()),
        "show_others": is_asking or not lists["their_spares"],
    }
    return render(request, "binder/new_trade.html", context, status=status)


@login_required
def trade(request: HttpRequest, pk: int) -> HttpResponse:
    user_id = signed_in_id(request)
    offer = get_object_or_404(Trade.objects.of(user_id).with_cards(), pk=pk)
    if answer := _ANSWERS.get(request.POST.get("answer", "")):
        act_on_post(request, answer, trade_id=pk)
        return redirect(offer)
    side = offer.seen_by(user_id)
    pockets = pockets_of(user_id, pk__in=[card.pk for card in side.gives])
    last_copies = [it.character for it in pockets if it.count == side.gives.count(it.character)]
    return render(request, "binder/trade.html", {"side": side, "last_copies": last_copies})


def _overview(request: HttpRequest, name: str = "", refusal: Refusal | None = None) -> HttpResponse:
    user_id, status = signed_in_id(request), refusal.status if refusal else 200
    if is_guest(user_id):
        return render(request, "binder/no_trades.html", status=status)
    mine = Trade.objects.of(user_id).with_cards()
    closed = Trade.objects.of(user_id).exclude(pk__in=mine.open())
    # Pick the latest by id first, so that the users of older trades are never joined.
    past = Trade.objects.filter(pk__in=closed.values("pk")[:MAX_PAST_TRADES]).with_cards()
    page = Paginator(mine.open(), OFFERS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "open": [offer.seen_by(user_id) for offer in page],
        "past": [offer.seen_by(user_id) for offer in past],
        "wishes": Character.objects.filter(listed_for(None), wishes__user=user_id).only(
            "name", "slug"
        ),
        "is_matching": collector_of(user_id).matching,
        "matches": matches_for(user_id),
        "name": name,
        "refusal": refusal,
    }
    return render(request, "binder/trades.html", context, status=status)
