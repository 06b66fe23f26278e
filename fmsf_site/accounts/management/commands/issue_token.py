from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from fmsf_site.accounts.models import User
from fmsf_site.accounts.tokens import issue_token


class Command(BaseCommand):
    help = "Print a new API token for a user. Their earlier tokens go on working."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(username)
        except User.DoesNotExist:
            raise CommandError(f"Nobody has the name {username!r}.") from None
        if not user.is_active:
            raise CommandError(f"The account {username!r} is switched off.")
        self.stdout.write(issue_token(user=user))
