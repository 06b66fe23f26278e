from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from binder.base.refusals import Refusal
from binder.base.web import act_on_post, public_link, signed_in_id
from games import positions, queries
from games.forms import BotForm, TableForm
from games.services import seating

LISTED = 20


def lobby(request: HttpRequest) -> HttpResponse:
    form = TableForm(request.POST or None)
    if request.user.is_authenticated and form.is_valid():
        return redirect(seating.open_table(user_id=signed_in_id(request), **form.cleaned_data))
    mine = queries.matches_of(request.user.pk)
    context = {
        "form": form,
        "my_matches": mine[:LISTED],
        "open_tables": queries.open_tables().exclude(pk__in=mine)[:LISTED],
        "running_matches": queries.running_matches().exclude(pk__in=mine)[:LISTED],
    }
    return render(request, "games/lobby.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    latest = queries.matches_of(request.user.pk).first()
    return render(request, "games/fmsf/rules.html", {"my_match": latest})


@login_required
def play_bot(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/bot.html")
    return redirect(seating.open_table(user_id=signed_in_id(request), bots=1))


@require_safe
@never_cache
def table(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        position = positions.load(match_id)
    except Refusal as refusal:
        raise Http404 from refusal
    match = position.match
    context = {
        "match": match,
        "is_seated": position.seat_of(request.user.pk) is not None,
        "seats": [position.seats.get(number) for number in range(match.seat_count)],
        "is_bot_duel": match.seat_count == 2 and any(seat.bot for seat in position.seats.values()),
        "link": public_link(request, match.get_absolute_url()),
    }
    # The page holds no cards. They come over the socket.
    page = "games/waiting.html" if position.state is None else f"games/{match.game}/table.html"
    return render(request, page, context)


@login_required
def join(request: HttpRequest, match_id: str) -> HttpResponse:
    act_on_post(request, seating.join, match_id=match_id)
    return redirect("games:table", match_id)


@login_required
def add_bots(request: HttpRequest, match_id: str) -> HttpResponse:
    form = BotForm(request.POST)
    if form.is_valid():
        act_on_post(request, seating.add_bots, match_id=match_id, **form.cleaned_data)
    return redirect("games:table", match_id)


@login_required
def leave(request: HttpRequest, match_id: str) -> HttpResponse:
    act_on_post(request, seating.leave, match_id=match_id)
    return redirect("games:table", match_id)
