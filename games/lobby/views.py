"""The lobby, the page for playing a bot, quick pairing and the rules."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from binder.models.cards import Character
from fmsf_site.accounts.decorators import guest_login_on_post
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import act_on_post, signed_in_id
from games.availability import check_offered
from games.lobby import presenters, quick_pairing
from games.lobby.presenters import chosen_game, game_tabs, named_game
from games.matches import decks, queries
from games.matches.forms import BotDuelForm, GameForm, QuickPairingForm, TableForm
from games.matches.services import tables
from games.models import Match
from games.rules.protocol import AnyEngine


@guest_login_on_post
def lobby(request: HttpRequest) -> HttpResponse:
    game = chosen_game(request)
    form = _table_form(request, TableForm, game)
    if match := _open_table(request, form, game=game.name):
        return redirect(match)
    if not request.user.is_authenticated or request.user.is_guest:
        del form.fields["rated"]
    context = {**game_tabs(game), **presenters.lists_for(request.user.pk), "form": form}
    return render(request, "games/lobby.html", context)


@require_safe
@never_cache
def lobby_lists(request: HttpRequest) -> HttpResponse:
    """Render the lists for the lobby's poller, unless they still have the stamp it has `seen`."""
    if presenters.current_stamp(request.user.pk) == request.GET.get("seen"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "games/lobby/_lists.html", presenters.lists_for(request.user.pk))


@guest_login_on_post
def play_bot(request: HttpRequest) -> HttpResponse:
    game = chosen_game(request)
    form = _table_form(request, BotDuelForm, game)
    if match := _open_table(request, form, game=game.name, bots=1):
        return redirect(match)
    return render(request, f"games/{game.name}/bot.html", {"form": form, "game": game})


@guest_login_on_post
def quick(request: HttpRequest) -> HttpResponse:
    game = chosen_game(request)
    form = QuickPairingForm(request.POST, engine=game, user_id=request.user.pk)
    match = None
    if form.is_valid():
        if table := form.cleaned_data.pop("table"):
            match = act_on_post(request, quick_pairing.resume, match_id=table)
        else:
            match = act_on_post(request, quick_pairing.pair, game=game.name, **form.cleaned_data)
    return redirect(match or reverse("games:lobby", query={"game": game.name}))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    game = named_game(request)
    my_match = queries.unfinished_matches_of(request.user.pk).filter(game=game.name).first()
    if my_match is None:  # A player who is finishing a match still needs its rules.
        check_offered(game.name)
    context = {
        **game_tabs(game),
        "my_match": my_match,
        "starters": Character.objects.filter(is_starter=True).order_by("kind", "name"),
    }
    return render(request, f"games/{game.name}/rules.html", context)


def _table_form(request: HttpRequest, kind: type[GameForm], game: AnyEngine) -> GameForm:
    user_id = request.user.pk
    if request.method == "POST":
        return kind(request.POST, engine=game, user_id=user_id)
    form = kind(engine=game, user_id=user_id, initial={"private": "private" in request.GET})
    if "deck" in form.fields and (deck := request.GET.get("deck")):
        try:
            form.preselect(deck, name=decks.bring(game.name, user_id, deck)["name"])
        except Refusal as refusal:
            messages.error(request, refusal.detail)
    return form


def _open_table(request: HttpRequest, form: GameForm, **table: Any) -> Match | None:
    """Open the table that the form describes, or return None with the errors in the form."""
    if not form.is_valid():
        return None
    try:
        return tables.open_table(user_id=signed_in_id(request), **table, **form.cleaned_data)
    except Refusal as refusal:
        form.add_error(None, refusal.detail)
        return None
