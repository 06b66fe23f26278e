from argparse import ArgumentParser
from typing import Any

from binder.management.sheet_command import SheetCommand
from binder.services.imports.events import HEADINGS, EventImport
from fmsf_site.core.file_bundles import NamedFile
from fmsf_site.core.spreadsheets.dates import DAY_FIRST, MONTH_FIRST, ORDER_KEY
from fmsf_site.core.spreadsheets.import_choices import Reading


class Command(SheetCommand):
    help = "Add and change events from a spreadsheet. Saves all or nothing."
    noun, headings = "event", HEADINGS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        orders = parser.add_mutually_exclusive_group()
        for order, meaning in [(DAY_FIRST, "3 April"), (MONTH_FIRST, "March 4")]:
            text = f"read 03/04/2027 as {meaning}"
            orders.add_argument(
                f"--{order}", dest=ORDER_KEY, action="store_const", const=order, help=text
            )

    def start(
        self, data: bytes, reading: Reading, beside: list[NamedFile], options: dict[str, Any]
    ) -> EventImport:
        return EventImport(data, reading)
