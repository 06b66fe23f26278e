from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from binder.base.guests import as_guest_if_need_be
from binder.base.web import signed_in_id
from games.choosing import chosen_game, game_tabs
from games.lessons import services


@as_guest_if_need_be
def lesson(request: HttpRequest) -> HttpResponse:
    game = chosen_game(request)
    if request.method == "POST":
        return redirect(services.start_lesson(user_id=signed_in_id(request), game=game.name))
    return render(request, "games/lessons/start.html", game_tabs(game))
