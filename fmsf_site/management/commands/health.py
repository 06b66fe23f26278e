from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from fmsf_site.monitoring import health

# These read the server's cache, which another process can see only through Redis.
_NEED_SHARED_CACHE = ("beat", "worker", "mail")


class Command(BaseCommand):
    help = "Print what the health page says. It fails if anything needs attention."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "names", nargs="*", metavar="PART", help=", ".join(health.health_checks())
        )

    def handle(self, *, names: list[str], **options: Any) -> None:
        checks = {
            name: check
            for name, check in health.health_checks().items()
            if settings.FMSF_REDIS_URL or name not in _NEED_SHARED_CACHE
        }
        if not set(names) <= set(checks):
            raise CommandError(f"The parts that can be checked from here: {', '.join(checks)}.")
        results = {name: checks[name].run() for name in names or checks}
        for name, (state, summary, advice) in results.items():
            self.stdout.write(f"{state:<5} {name:<11} {summary} {advice}".rstrip())
        if bad := [name for name, result in results.items() if result.state == "bad"]:
            raise CommandError(f"Needs attention: {', '.join(bad)}.")
