from typing import Any

from fmsf_site.core.errors import Refusal
from games.matches import decks
from games.matches.forms import DeckForm
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services import registration


def entry_context(tournament: Tournament, user_id: int | None) -> dict[str, Any]:
    """Return the context for a visitor's entry before the start: its status and its forms."""
    me = tournament.entrants.filter(user_id=user_id).first() if user_id else None
    form = DeckForm(engine=tournament.engine, user_id=user_id)
    return {
        "tournament": tournament,
        "me": me,
        "form": form,
        "room": registration.free_places(tournament),
        "place_in_queue": me and registration.place_in_queue(me),
        "check_in_is_open": registration.check_in_is_open(tournament),
        **(_deck_context(me, form) if me and tournament.engine.has_kits else {}),
    }


def _deck_context(me: Entrant, form: DeckForm) -> dict[str, str]:
    try:
        name = decks.bring(me.tournament.game, me.user_id, me.deck)["name"]
    except Refusal as refusal:
        return {"deck_trouble": refusal.detail}
    if me.deck:
        form.preselect(me.deck, name=name)
    return {"deck_name": name}
