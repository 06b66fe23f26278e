from collections.abc import Callable

from django.contrib.auth import get_user_model
from django.db.models import QuerySet

from binder.models.log import Deed


def record(
    *, user_id: int | None, kind: Deed.Kind, what: str, who: str = "", about: str = ""
) -> None:
    """Add to the log. Call it inside the transaction of the deed, so that both happen or neither.

    `who` stands in where nobody is signed in. If `what` names an account and there is no `about`,
    `fmsf_site.userdata.mentions` has to know the sentence, to erase that name with the account.
    """
    if user_id is not None:
        who = get_user_model().objects.values_list("username", flat=True).get(pk=user_id)
    Deed.objects.create(who=who, kind=kind, what=what, about=about)


def replace_author(entries: QuerySet[Deed], who: str) -> None:
    """This and `replace_text` are the only changes that the log allows: a deleted account's name goes."""
    Deed._base_manager.filter(pk__in=entries.values("pk")).update(who=who)


def replace_text(entries: QuerySet[Deed], erase: Callable[[Deed], str]) -> None:
    reworded = [Deed(pk=entry.pk, what=erase(entry)) for entry in entries]
    Deed._base_manager.bulk_update(reworded, ["what"], batch_size=100)
