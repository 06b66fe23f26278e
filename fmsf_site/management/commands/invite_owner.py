from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from fmsf_site.accounts.services import owners


class Command(BaseCommand):
    help = "Print a link that makes the owner's account. It works once."

    def handle(self, **options: Any) -> None:
        if owners.has_owner():
            raise CommandError("This site has its owner. `changepassword NAME` lets them back in.")
        self.stdout.write(settings.FMSF_PUBLIC_URL + owners.invite_owner())
