"""Delete an account, and erase its name wherever it was copied.

Other people keep their matches and trades, as with a former player. Most rows point to the account
and need nothing. The rest are sentences, in which `mentions` finds the name.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import F, Q, QuerySet

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.log import Deed
from binder.models.trades import Trade
from binder.services import log
from binder.services.guest_slips import release_slips
from fmsf_site.accounts.models import User, name_key
from fmsf_site.accounts.services import owners
from fmsf_site.accounts.services.sessions import end_sessions, session_keys_of
from fmsf_site.core.errors import Refusal, not_found
from fmsf_site.userdata.mentions import Mentions
from games import account_changes
from games.live.revocation import close_sockets
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Correction, Table
from tournaments.models.tournaments import Tournament
from tournaments.services import entrant_status, registration


def delete_account(*, user_id: int, by: int) -> None:
    """Delete an account in one transaction. `by` is the user, or the owner."""
    # A guest's one session holds no name, and is worthless from now on.
    has_signed_up = User.objects.filter(pk=user_id, is_guest=False).exists()
    sessions = session_keys_of(user_id) if has_signed_up else []
    with owners.last_owner_guard(user_id=user_id, by=by):
        user = lock_account(user_id)
        _leave_tournaments(user_id)
        account_changes.leave_every_table(user_id=user_id)
        Trade.objects.of(user_id).open().update(outcome=Trade.Outcome.WITHDRAWN)
        log.record(user_id=by, kind=Deed.Kind.DELETED, what=f"the account of {user}")
        _erase_traces(user)
        if user.is_guest:
            release_slips(guest_id=user_id)
        user.delete()
        end_sessions(sessions)
        close_sockets(user_id=user_id)


def lock_account(user_id: int) -> User:
    """Lock a user who is about to be deleted or merged, after their tournaments and tables."""
    # These first: a round or a sudden death that is seating the user has to get at their row.
    lock_tournaments(user_id)
    account_changes.refresh_tables(user_id=user_id)
    # The stronger lock also holds back whatever another tab is adding for them.
    if user := User.objects.select_for_update().filter(pk=user_id).first():
        return user
    raise not_found("That account is gone.")


def lock_tournaments(user_id: int) -> list[Tournament]:
    entered = Entrant.objects.filter(user_id=user_id).values("tournament")
    return list(Tournament.objects.select_for_update().filter(pk__in=entered).order_by("pk"))


def _leave_tournaments(user_id: int) -> None:
    for tournament in lock_tournaments(user_id):
        if tournament.status == Tournament.Status.REGISTERING:
            registration.withdraw(tournament_id=tournament.pk, user_id=user_id)
        elif tournament.status == Tournament.Status.RUNNING:
            with suppress(Refusal):  # They were not there at the start, or it ended just now.
                entrant_status.leave(tournament_id=tournament.pk, user_id=user_id)


def _erase_traces(user: User) -> None:
    # With a number, the owner can still tell one former player's actions from another's.
    mark, names = f"Former player {user.pk}", {user.username, *_former_names(user)}
    _erase_from_log(user, names, mark)
    for entry in user.entries.select_related("tournament"):
        # A claimed entry also has the name that its player gave at the desk.
        _erase_from_tournament(entry.tournament, names | ({entry.name} - {""}), mark)
    _erase_deck_names(user)
    user.entries.update(club="")
    user.reports.update(name="Former player")
    about_them = {"content_type": ContentType.objects.get_for_model(User), "object_id": user.pk}
    LogEntry.objects.filter(**about_them).update(object_repr=mark, change_message="")


def _former_names(user: User) -> Iterator[str]:
    """Read their spelling from the log, which alone has it: "Robin to Brave Otter"."""
    keys = {user.name_key, *user.former_names.values_list("key", flat=True)}
    renamings = Deed.objects.filter(kind=Deed.Kind.RENAMED, at__gte=user.date_joined)
    for what in renamings.values_list("what", flat=True):
        starts = (what[: gap.start()] for gap in re.finditer("(?= to )", what))
        yield from (name for name in starts if name_key(name) in keys)


def _erase_from_log(user: User, names: set[str], mark: str) -> None:
    """Erase only since they joined, so that nobody signs up as a word to strike it out."""
    lately = Deed.objects.filter(at__gte=user.date_joined)
    log.replace_author(lately.filter(who__in=names), mark)
    mentions, entries = _mentions(names, mark), lately.filter(_contains("what", names))
    log.replace_text(
        entries.filter(about=""), lambda entry: mentions.erase_from_entry(entry.kind, entry.what)
    )
    # Tournaments that they have left. Those that they are in come next.
    with_namesakes = Tournament.objects.filter(entrants__name__in=names).exclude(organizers=user)
    entered = Tournament.objects.filter(entrants__user=user)
    skipped = ["", *(each.log_key for each in [*with_namesakes.only("pk"), *entered.only("pk")])]
    _erase_from_history(entries.exclude(about__in=skipped), mentions)


def _erase_from_history(entries: QuerySet[Deed], mentions: Mentions) -> None:
    log.replace_text(entries, lambda entry: mentions.erase_from_history(entry.what))


def _erase_from_tournament(tournament: Tournament, names: set[str], mark: str) -> None:
    mentions = _mentions(names, mark)
    history = Deed.objects.filter(_contains("what", names), about=tournament.log_key)
    _erase_from_history(history, mentions)
    erase = replace(mentions, mark="Former player").erase_from_tournament
    corrections = Correction.objects.filter(table__tournament=tournament)
    _erase_from_field(corrections, "words", names, erase)
    _erase_from_field(Table.objects.filter(tournament=tournament), "reason", names, erase)
    # A new version makes the pages that are open ask again.
    Tournament.objects.filter(pk=tournament.pk).update(
        warnings=list(map(erase, tournament.warnings)), version=F("version") + 1
    )


def _erase_deck_names(user: User) -> None:
    """Rename their decks, since players name decks after themselves."""
    for rows in (user.seats.all(), user.entries.all()):
        for pk, kit in rows.filter(kit__has_key="name").values_list("pk", "kit"):
            rows.filter(pk=pk).update(kit={**kit, "name": "A former player's deck"})
    user.entries.update(deck_trouble="")


def _erase_from_field(
    rows: QuerySet[Correction | Table], field: str, names: set[str], erase: Callable[[str], str]
) -> None:
    for pk, text in rows.filter(_contains(field, names)).values_list("pk", field):
        rows.filter(pk=pk).update(**{field: erase(text)})


def _mentions(names: set[str], mark: str) -> Mentions:
    users = User.objects.filter(_contains("username", names))
    others = set(users.values_list("username", flat=True))
    for model in (Entrant, Tournament, Character, Event):
        others.update(model.objects.filter(_contains("name", names)).values_list("name", flat=True))
    return Mentions(names, mark, others)


def _contains(field: str, names: set[str]) -> Q:
    return Q(*((f"{field}__contains", name) for name in names), _connector=Q.OR)
