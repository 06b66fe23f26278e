"""A table's page, and the actions of its buttons."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from binder.models.blocks import blocked_either_way
from binder.presenters.card_faces import without_lost_pictures
from fmsf_site.accounts.decorators import guest_login_on_post
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import act_on_post, public_link, signed_in_id
from fmsf_site.core.qr import make_qr
from games.availability import is_offered
from games.matches import positions, queries
from games.matches.forms import AddBotForm, BotLevelForm, DeckForm, GameForm
from games.matches.presenters import view_of
from games.matches.services import departures, rated_limits, rematches, tables
from games.models import Match

BOT_OFFERED_AFTER = 10
"""Seconds that quick pairing waits before it suggests a bot."""


@require_safe
@never_cache
def table(request: HttpRequest, match_id: str) -> HttpResponse:
    """Show the waiting room or the table.

    A user for whom a bot plays on still has `my_seat`, but no longer `is_seated`.
    """
    position = positions.load_seats(match_id)
    match, user_id = position.match, request.user.pk
    context = {
        "match": match,
        "is_seated": position.seat_of(user_id) is not None,
        "my_seat": position.taken_by(user_id),
        "seats": [position.seats.get(number) for number in range(match.seat_count)],
        "link": public_link(request, match.get_absolute_url()),
    }
    if not match.setup:
        return render(request, "games/waiting.html", context | _waiting_context(request, position))
    if context["my_seat"] and not (match.occasion or match.guided):
        context["rematch"] = rematches.status_for(match, signed_in_id(request))
    # The page holds no cards. They come over the socket.
    folder = "lessons" if match.guided and context["is_seated"] else match.game
    return render(request, f"games/{folder}/table.html", context)


@require_safe
@never_cache
def character_cards(request: HttpRequest, match_id: str) -> HttpResponse:
    """Render the Character cards in this user's view, for the table's script to fetch."""
    view = view_of(positions.load(match_id), request.user.pk)
    faces = without_lost_pictures(view["cast"]["cards"]) if "cast" in view else {}
    return render(request, "games/_character_cards.html", {"faces": list(faces.items())})


@guest_login_on_post
def join(request: HttpRequest, match_id: str) -> HttpResponse:
    form = _form_at_table(request, DeckForm, match_id)
    if form.is_valid():
        act_on_post(request, tables.join, match_id=match_id, **form.cleaned_data)
    return redirect("games:table", match_id)


@login_required
def add_bots(request: HttpRequest, match_id: str) -> HttpResponse:
    form = _form_at_table(request, AddBotForm, match_id)
    if form.is_valid():
        act_on_post(request, tables.add_bots, match_id=match_id, **form.cleaned_data)
    return redirect("games:table", match_id)


@login_required
def leave(request: HttpRequest, match_id: str) -> HttpResponse:
    if "for_now" in request.POST:  # Sent by quick pairing's page as it closes.
        with suppress(Refusal):
            departures.leave_queue(match_id=match_id, user_id=signed_in_id(request))
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    act_on_post(request, departures.leave, match_id=match_id)
    return redirect("games:table", match_id)


@login_required
def abort(request: HttpRequest, match_id: str) -> HttpResponse:
    act_on_post(request, departures.abort, match_id=match_id)
    return redirect("games:table", match_id)


@login_required
def come_back(request: HttpRequest, match_id: str) -> HttpResponse:
    act_on_post(request, departures.come_back, match_id=match_id)
    return redirect("games:table", match_id)


@login_required
def rematch(request: HttpRequest, match_id: str) -> HttpResponse:
    match = act_on_post(request, rematches.rematch, match_id=match_id)
    return redirect("games:table", match.pk if match else match_id)


@login_required
def decline(request: HttpRequest, match_id: str) -> HttpResponse:
    game = positions.load_seats(match_id).match.game
    act_on_post(request, rematches.decline, match_id=match_id)
    return redirect(reverse("games:lobby", query={"game": game} if is_offered(game) else None))


def _waiting_context(request: HttpRequest, position: positions.Position) -> dict[str, Any]:
    match, user_id = position.match, request.user.pk
    is_seated = position.seat_of(user_id) is not None
    first = match.rematch_of
    earlier = first.seats.select_related("user").defer("kit") if first else []
    kept_for = {seat.number: seat for seat in earlier}
    waited = (timezone.now() - match.created_at).total_seconds()
    seated_ids = {seat.user_id for seat in position.seats.values()}
    return {
        "form": (BotLevelForm if is_seated else DeckForm)(engine=match.engine, user_id=user_id),
        "places": [(position.seats.get(n), kept_for.get(n)) for n in range(match.seat_count)],
        "is_expected": any(user_id and seat.user_id == user_id for seat in kept_for.values()),
        # A rematch's players may still be sitting at either of these.
        "earlier_tables": {first.pk, queries.deciding_match(first).pk} if first else set(),
        "is_closed": match.status == Match.Status.CLOSED and not (match.quick and is_seated),
        "is_repeat": rated_limits.is_repeat_for(match, user_id),
        "is_unavailable": not is_seated and bool(blocked_either_way(user_id) & seated_ids),
        "qr": is_seated and make_qr(public_link(request, match.get_absolute_url())),
        "bot_offered_in": max(round(BOT_OFFERED_AFTER - waited), 0),
    }


def _form_at_table(request: HttpRequest, kind: type[GameForm], match_id: str) -> GameForm:
    engine = positions.load_seats(match_id).engine
    return kind(request.POST, engine=engine, user_id=request.user.pk)
