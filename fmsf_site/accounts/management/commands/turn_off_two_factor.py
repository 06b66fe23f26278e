from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from fmsf_site.accounts.management.users import user_named
from fmsf_site.accounts.services import two_factor
from fmsf_site.core.commands import refusals_as_errors


class Command(BaseCommand):
    help = "Let somebody who has lost their app and spare codes sign in with the password alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        user = user_named(username)
        with refusals_as_errors():
            two_factor.turn_off(user=user, by=None)
        self.stdout.write(f"{user} can sign in with their password alone.")
