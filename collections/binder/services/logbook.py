from django.contrib.auth import get_user_model

from binder.models import Deed


def record(
    *, user_id: int | None, kind: Deed.Kind, what: str, who: str = "", about: str = ""
) -> None:
    """Add to the log. Call it inside the transaction of the deed, so that both happen or neither.

    `who` stands in where nobody is signed in.
    """
    if user_id is not None:
        who = get_user_model().objects.values_list("username", flat=True).get(pk=user_id)
    Deed.objects.create(who=who, kind=kind, what=what, about=about)
