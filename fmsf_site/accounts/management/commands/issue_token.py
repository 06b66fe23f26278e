from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from fmsf_site.accounts.management.users import user_named
from fmsf_site.accounts.models import MAX_TOKEN_NAME
from fmsf_site.accounts.services.tokens import issue_token


class Command(BaseCommand):
    help = "Print a new API token for a user. Their earlier tokens go on working."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--name", default="", help="what the token is for")

    def handle(self, *, username: str, name: str, **options: Any) -> None:
        user = user_named(username)
        if not user.is_active:
            raise CommandError(f"The account {username!r} is switched off.")
        if len(name) > MAX_TOKEN_NAME or not name.isprintable():
            raise CommandError(f"A token's name is one line of up to {MAX_TOKEN_NAME} characters.")
        self.stdout.write(issue_token(user=user, name=name))
