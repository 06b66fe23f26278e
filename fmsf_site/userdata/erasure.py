"""Erasing a name wherever it was copied, just before its account is deleted.

Most rows point to the account and need nothing. The rest are sentences, in which `mentions` finds
the name.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import F, Q, QuerySet

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.log import Deed
from binder.services import log
from fmsf_site.accounts.models import User, name_key
from fmsf_site.userdata.mentions import Mentions
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Correction, Table
from tournaments.models.tournaments import Tournament


def erase_traces(user: User) -> None:
    # With a number, the owner can still tell one former player's deeds from another's.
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
