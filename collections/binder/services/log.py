from collections.abc import Callable

from django.db.models import QuerySet

from binder.models.log import Deed
from fmsf_site.accounts.models import User


def record(
    *, user_id: int | None, kind: Deed.Kind, what: str, who: str = "", about: str = ""
) -> None:
    """Add a log entry. Call it in the action's transaction, so that both happen or neither.

    `who` is the author when nobody is signed in. If `what` names an account and there is no
    `about`, `fmsf_site.userdata.mentions` must know the sentence, to erase the name later.
    """
    if user_id is not None:
        who = User.objects.values_list("username", flat=True).get(pk=user_id)
    Deed.objects.create(who=who, kind=kind, what=what, about=about)


def replace_author(entries: QuerySet[Deed], who: str) -> None:
    """Erase a deleted account's name. This and `replace_text` are the log's only edits."""
    Deed._base_manager.filter(pk__in=entries.values("pk")).update(who=who)


def replace_text(entries: QuerySet[Deed], erase: Callable[[Deed], str]) -> None:
    reworded = [Deed(pk=entry.pk, what=erase(entry)) for entry in entries]
    Deed._base_manager.bulk_update(reworded, ["what"], batch_size=100)
