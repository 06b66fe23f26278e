import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from fmsf_site.accounts.api import TokenSerializer
from fmsf_site.accounts.management.users import user_named


class Command(BaseCommand):
    help = "Print a line of JSON for each of a user's API tokens, without the token itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        for token in user_named(username).api_tokens.all():
            self.stdout.write(json.dumps(TokenSerializer(token).data))
