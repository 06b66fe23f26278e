"""Exporting all that the site stores about one user.

Each part names its fields, so that a new secret column is not handed out by default.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.db.models import F
from django.utils import timezone

from binder.models.log import Deed
from binder.models.trades import Trade
from binder.presenters.collections import collector_of
from fmsf_site.accounts.models import User
from fmsf_site.core.throttles.counters import limit_per_hour
from games.models import Match, Move
from games.rules.protocol import Json
from tournaments.models.tables import Side

LEFT_OUT = {
    "Block.blocked": "Nobody is told that they are blocked.",
    "Report.player": "Nobody is told that they are reported.",
    "RunningTotal.player": "It is a sum of their matches, which are all there.",
    "RunningTotal.rival": "It is a sum of their matches, which are all there.",
    "RunningTotal.audience": "It is a sum of their matches, which are all there.",
}
"""The relations to a user that no part covers, and why."""

COVERED: set[str] = set()
_PARTS: dict[str, Callable[[User], object]] = {}


def export_data(*, user: User) -> Json:
    detail = "You have downloaded your data a lot just now. Try again in an hour."
    limit_per_hour(f"downloads of {user.pk}", settings.FMSF_DOWNLOADS_AN_HOUR, detail)
    parts = {title: part(user) for title, part in _PARTS.items()}
    return {"format": 1, "made_at": timezone.now(), **parts}


def _part(*relations: str) -> Callable[[Callable[[User], object]], None]:
    """Register a part of the export, under the function's name, as covering these relations."""
    COVERED.update(relations)
    return lambda part: _PARTS.update({part.__name__: part})


@_part("FormerName.user", "EmailAddress.user", "User_groups.user", "User_user_permissions.user")
def account(user: User) -> Json:
    fields = ["id", "email", "date_joined", "last_login", "is_guest", "is_staff", "is_superuser"]
    addresses = EmailAddress.objects.filter(user=user)
    return {
        "name": user.username,
        **{field: getattr(user, field) for field in fields},
        "former_names": list(user.former_names.values_list("key", flat=True)),
        "addresses_for_reset_links": list(addresses.values_list("email", flat=True)),
        "groups": list(user.groups.values_list("name", flat=True)),
        "permissions": list(user.user_permissions.values_list("name", flat=True)),
    }


@_part("Authenticator.user")
def two_step_sign_in(user: User) -> list[Any]:
    return list(Authenticator.objects.filter(user=user).values("type", "created_at"))


@_part("ApiToken.user")
def api_tokens(user: User) -> list[Any]:
    return list(user.api_tokens.values("name", "issued_at", "last_used_at"))


@_part("Copy.owner")
def cards(user: User) -> list[Any]:
    fields = ["gained_at", "self_reported", "occasion", "is_reward", "trade"]
    return list(user.copies.order_by("pk").values(*fields, card=F("character__name")))


@_part("FinishedSet.user")
def finished_sets(user: User) -> list[Any]:
    names = {"set": F("card_set__name"), "reward": F("reward_copy__character__name")}
    return list(user.finished_sets.order_by("pk").values("finished_on", **names))


@_part("Redemption.user")
def codes(user: User) -> list[Json]:
    redemptions = user.redemptions.select_related("code__batch__event").prefetch_related("cards")
    return [
        {
            "code": str(each.code),
            "event": each.code.batch.event.name,
            "redeemed_at": each.redeemed_at,
            "cards": [card.name for card in each.cards.all()],
        }
        for each in redemptions.order_by("pk")
    ]


@_part("Wish.user")
def wishes(user: User) -> list[str]:
    return list(user.wishes.values_list("character__name", flat=True))


@_part("Collector.user")
def sharing(user: User) -> Json:
    chosen = collector_of(user.pk)
    return {
        "binder_link": bool(chosen.share_key),
        "wishlist_matching": chosen.matching,
        "collectors_board": chosen.on_board,
    }


@_part("Trade.proposer", "Trade.recipient")
def trades(user: User) -> list[Json]:
    return [
        {
            "id": side.trade.pk,
            "with": side.partner,
            "offered_by_you": side.is_mine,
            "offered_at": side.trade.offered_at,
            "status": side.trade.status,
            "you_give": [card.name for card in side.gives],
            "you_get": [card.name for card in side.takes],
        }
        for side in (trade.seen_by(user.pk) for trade in Trade.objects.of(user.pk).with_cards())
    ]


@_part("Deck.owner")
def decks(user: User) -> list[Any]:
    return list(user.decks.values("name", "counts", "is_shared", "changed_at"))


@_part("Seat.user")
def matches(user: User) -> list[Json]:
    """Include moves and decks only for finished matches, since a move can show a hidden card."""
    seats = list(user.seats.select_related("match").defer("match__setup").order_by("pk"))
    over = {seat.match_id: seat.number for seat in seats if seat.match.status == Match.Status.OVER}
    moves = defaultdict(list)
    logs = Move.objects.filter(match__seats__user=user).values_list("match", "record")
    for match_id, record in logs.iterator():
        if match_id in over and record.get("seat") == over[match_id]:
            moves[match_id].append(record)
    fields = ["id", "game", "status", "rated", "occasion", "created_at", "ended_at", "ending"]
    return [
        {
            **{field: getattr(seat.match, field) for field in [*fields, "scores", "winners"]},
            "your_seat": seat.number,
            "you_left_by": seat.departure,
            "your_deck": seat.kit if seat.match_id in over else None,
            "your_moves": moves[seat.match_id] if seat.match_id in over else None,
        }
        for seat in seats
    ]


@_part("Entrant.user")
def tournaments(user: User) -> list[Any]:
    entered = ["name", "email", "club", "on_paper", "status", "registered_at", "checked_in_at"]
    played = ["rank", "seed", "place", "kit", "deck_trouble"]
    return list(user.entries.values(*entered, *played, title=F("tournament__name")))


@_part()
def tournament_results(user: User) -> list[Any]:
    sides = Side.objects.filter(entrant__user=user, table__struck=False).order_by("table")
    where = {"tournament": F("table__tournament__name"), "round": F("table__round")}
    return list(sides.values("score", "won", "absent", ending=F("table__ending"), **where))


@_part("Award.given_to")
def prizes(user: User) -> list[Any]:
    what = {"prize": F("card__name"), "tournament": F("entrant__tournament__name")}
    return list(user.awards.values("is_overturned", **what))


@_part("Standing.user", "SeasonStanding.user")
def ratings(user: User) -> list[Any]:
    figures, game = ["rank", "rating", "played", "won"], F("leaderboard__game")
    return [
        *user.standings.values(*figures, "history", game=game),
        *user.season_standings.values(*figures, "season", game=game),
    ]


@_part("Tournament_organizers.user")
def tournaments_organized(user: User) -> list[str]:
    return list(user.organized.values_list("name", flat=True))


@_part("Block.blocker")
def blocks(user: User) -> list[Any]:
    return list(user.blocks.values("since", player=F("blocked__username")))


@_part("Report.reporter")
def names_reported(user: User) -> list[Any]:
    """Leave out the names: one may have been taken down for giving away a child's address."""
    return list(user.reports_made.values("reason", "reported_at"))


@_part("LogEntry.user")
def log(user: User) -> list[Any]:
    """Leave out the entries' text, which names other people."""
    deeds = Deed.objects.filter(who=user.username, at__gte=user.date_joined)
    in_admin = LogEntry.objects.filter(user=user)
    return [
        *deeds.values("at", "kind"),
        *in_admin.values(at=F("action_time"), edited=F("content_type__model")),
    ]
