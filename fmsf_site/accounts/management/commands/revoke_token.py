from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from fmsf_site.accounts.management.users import user_named
from fmsf_site.accounts.services import tokens
from fmsf_site.core.commands import refusals_as_errors


class Command(BaseCommand):
    help = "Revoke one of a user's API tokens, or all of them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("--id", type=int, dest="token_id", help="as list_tokens prints it")
        which.add_argument("--all", action="store_true")

    def handle(self, *, username: str, token_id: int | None, **options: Any) -> None:
        user = user_named(username)
        with refusals_as_errors():
            if token_id is None:
                tokens.revoke_all(user_id=user.pk)
            else:
                tokens.revoke(user_id=user.pk, token_id=token_id)
        self.stdout.write(f"Tokens that {user} has left: {user.api_tokens.count()}")
