from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from binder.management.sheet_command import SheetCommand
from binder.services.imports.cards import HEADINGS, CardImport
from binder.services.imports.picture_sources import PictureFiles
from fmsf_site.core.file_bundles import NamedFile, files_under
from fmsf_site.core.spreadsheets.import_choices import Reading


class Command(SheetCommand):
    help = "Add and change cards from a spreadsheet, with their pictures. Saves all or nothing."
    noun, headings = "card", HEADINGS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--pictures", metavar="FOLDER", help="a folder, or a ZIP")

    def start(
        self, data: bytes, reading: Reading, beside: list[NamedFile], options: dict[str, Any]
    ) -> CardImport:
        if options["pictures"]:
            path = Path(options["pictures"])
            beside += files_under(path) if path.is_dir() else self.open(path)
        return CardImport(data, reading, PictureFiles(beside))
