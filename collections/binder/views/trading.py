from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from binder import matching
from binder.base.guests import is_guest
from binder.base.refusals import Refusal
from binder.base.web import act_on_post, signed_in_id
from binder.leafing import pockets_of
from binder.models import Character, Trade
from binder.queries import collector
from binder.services import collecting, trading

PAST_TRADES_SHOWN = 20


class Choice(NamedTuple):
    character: Character
    note: str
    is_ticked: bool


@login_required
def trades(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        act_on_post(request, collecting.set_matching, matching="on" in request.POST)
        return redirect("binder:trades")
    return _overview(request)


@login_required
def new_trade(request: HttpRequest) -> HttpResponse:
    user_id, name = signed_in_id(request), request.GET.get("with", "")
    chosen = request.POST if request.method == "POST" else request.GET
    give, take = chosen.getlist("give"), chosen.getlist("take")
    try:
        partner = trading.partner_named(user_id=user_id, name=name)
    except Refusal as refusal:
        return _overview(request, name, refusal)
    status = 200
    if request.method == "POST":
        try:
            return redirect(trading.offer(user_id=user_id, to=name, give=give, take=take))
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            status = refusal.status

    theirs = matching.stall_of(owner_id=partner.pk, seen_by=user_id)
    to_give, their_spares, others = [], [], []
    for pocket in pockets_of(user_id):
        card = pocket.character
        if pocket.won:
            note = f"You have {pocket.won}" if pocket.spares else "Your only copy"
            wanted = ". They want it" if card.pk in theirs.wishes else ""
            to_give.append(Choice(card, note + wanted, card.slug in give))
        note = "On your wishlist" if pocket.is_wished else "" if pocket.count else "New to you"
        if card.pk in theirs.spares:
            their_spares.append(Choice(card, note, card.slug in take))
        elif not card.is_starter or pocket.is_wished:
            others.append(Choice(card, note, card.slug in take))
    context = {
        "partner": partner,
        "to_give": to_give,
        "their_spares": their_spares,
        "others": others,
        "show_others": not their_spares or any(choice.is_ticked for choice in others),
    }
    return render(request, "binder/new_trade.html", context, status=status)


@login_required
def trade(request: HttpRequest, pk: int) -> HttpResponse:
    user_id = signed_in_id(request)
    offer = get_object_or_404(Trade.objects.of(user_id).with_cards(), pk=pk)
    if answer := trading.ANSWERS.get(request.POST.get("answer", "")):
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
    past = mine.exclude(pk__in=mine.open())[:PAST_TRADES_SHOWN]
    context = {
        "open": [offer.seen_by(user_id) for offer in mine.open()],
        "past": [offer.seen_by(user_id) for offer in past],
        "wishes": Character.objects.filter(wishes__user_id=user_id),
        "is_matching": collector(user_id).matching,
        "matches": matching.matches_for(user_id),
        "name": name,
        "refusal": refusal,
    }
    return render(request, "binder/trades.html", context, status=status)
