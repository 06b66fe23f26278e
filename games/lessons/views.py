from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from fmsf_site.accounts.decorators import guest_login_on_post
from fmsf_site.core.http import signed_in_id
from games.lessons import services
from games.lobby.presenters import chosen_game, game_tabs


@guest_login_on_post
def lesson(request: HttpRequest) -> HttpResponse:
    game = chosen_game(request)
    if request.method == "POST":
        return redirect(services.start_lesson(user_id=signed_in_id(request), game=game.name))
    return render(request, "games/lessons/start.html", game_tabs(game))
