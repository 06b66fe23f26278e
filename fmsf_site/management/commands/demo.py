from typing import Any

from django.core.management.base import BaseCommand

from fmsf_site.demo.sample_data import load_demo
from fmsf_site.server import startup


class Command(BaseCommand):
    help = "Migrate, then load sample cards, an event and tournaments. Safe to run again."

    def handle(self, **options: Any) -> None:
        startup.migrate()
        code = load_demo()
        self.stdout.write(f"Sample data is loaded. This code gives a pack of cards: {code}")
