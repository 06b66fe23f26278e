from django.core.management.base import CommandError

from fmsf_site.accounts.models import User


def user_named(name: str) -> User:
    try:
        return User.objects.get_by_natural_key(name)
    except (User.DoesNotExist, UnicodeError):
        raise CommandError(f"Nobody has the name {name!r}.") from None
