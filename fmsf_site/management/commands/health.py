from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from fmsf_site.monitoring import health

_KNOWN_THROUGH_REDIS = ("beat", "worker", "mail")


class Command(BaseCommand):
    help = "Print what the health page says. It fails if anything needs attention."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "names", nargs="*", metavar="PART", help=", ".join(health.health_checks())
        )

    def handle(self, *, names: list[str], **options: Any) -> None:
        parts = {
            name: part
            for name, part in health.health_checks().items()
            if settings.FMSF_REDIS_URL or name not in _KNOWN_THROUGH_REDIS
        }
        if not set(names) <= set(parts):
            raise CommandError(f"The parts that can be checked from here: {', '.join(parts)}.")
        findings = {name: parts[name].finding() for name in names or parts}
        for name, (state, says, advice) in findings.items():
            self.stdout.write(f"{state:<5} {name:<11} {says} {advice}".rstrip())
        if bad := [name for name, finding in findings.items() if finding.state == "bad"]:
            raise CommandError(f"Needs attention: {', '.join(bad)}.")
